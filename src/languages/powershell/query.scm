; The mask writes an attribute that the grammar cannot place as a comment.
((comment) @attribute (#match? @attribute "^<#@"))
((comment) @comment (#not-match? @comment "^<#@"))

(function_statement (function_name) @name) @definition.function
(function_statement "{" . (comment) @doc)
(class_statement . (simple_name) @name) @definition.class
(class_statement ":" (simple_name) @extends)
(class_statement . (simple_name) @_class (class_method_definition (simple_name) @name) @definition.constructor (#eq? @_class @name))
(class_method_definition (type_literal)? @type (simple_name) @name) @definition.method
(class_property_definition (type_literal)? @type (variable) @name) @definition.field
(enum_statement . (simple_name) @name) @definition.enum
(enum_member . (simple_name) @name) @definition.variant
(command
  command_name: (command_name) @_command
  command_elements: (command_elements . (command_argument_sep) . (array_literal_expression) @name)
  (#any-of? @_command "Describe" "Context" "It")
  (#match? @name "^[\"']")
  (#set! anonymous)
  (#set! flags "Test")) @definition.function

; Variables

(script_parameter (attribute_list (attribute (type_literal) @type)) (variable) @name (#set! optional)) @parameter
(script_parameter (variable) @name (#set! optional)) @parameter
(class_method_parameter (type_literal)? @type (variable) @name) @parameter
(script_block_expression (param_block)) @expr.lambda
(script_block_expression (script_block . (param_block))) @expr.lambda
(statement_block) @branch
(assignment_expression
  (left_assignment_expression) @name
  (assignement_operator "=")
  value: (_) @value
  (#match? @name "^\\$\\w+$")) @definition.variable
(program
  (statement_list
    (pipeline
      (assignment_expression (left_assignment_expression) @name value: (_) @value (#match? @name "^\\$([Ss]cript|[Gg]lobal):\\w+$")) @definition.variable)))
(assignment_expression
  (left_assignment_expression
    (logical_expression
      (bitwise_expression
        (comparison_expression
          (additive_expression
            (multiplicative_expression
              (format_expression
                (range_expression
                  (array_literal_expression
                    (unary_expression
                      (expression_with_unary_operator
                        (cast_expression (type_literal) @type (unary_expression (variable) @name)))))))))))))) @definition.variable
(foreach_statement (variable) @name (pipeline) @value (statement_block) @within (#set! via "_index")) @binding
(flow_control_statement "return" (pipeline) @value) @return
(variable) @reference

; Imports

(command
  (command_invokation_operator ".")
  command_name: (_) @source
  (#set! glob)
  (#set! fileWide)) @import
(command command_name: (_) @source (#match? @source "\\.ps1[\"')]*$") (#set! bindsNothing)) @import
(command
  command_name: (command_name) @_command
  command_elements: (command_elements [(generic_token) (array_literal_expression)] @source @import)
  (#match? @_command "^([Ii]mport-[Mm]odule|ipmo)$")
  (#set! glob)
  (#set! fileWide))
(command
  command_name: (command_name) @_command
  command_elements: (command_elements
    . (command_argument_sep) . (generic_token) @_kind
    . (command_argument_sep) . [(generic_token) (array_literal_expression)] @source)
  (#match? @_command "^[Uu]sing$")
  (#match? @_kind "^[Mm]odule$")
  (#set! glob)) @import

; Types and expressions

(type_literal (type_spec) @value) @expr.same
((type_literal) @reference (#set! isType))
(type_spec (array_type_name (type_name) @item) (#set! type "_array")) @expr.generic
(type_spec (generic_type_name (type_name) @type) (generic_type_arguments) @items (#set! typeArguments)) @expr.generic
((type_name) @expr.path (#match? @expr.path "[.]"))
(parenthesized_expression (pipeline) @value) @expr.same
(cast_expression (type_literal) @type (unary_expression) @value) @expr.cast
(comparison_expression (comparison_operator) @_operator . (additive_expression) @type (#match? @_operator "^-[Aa][Ss]$")) @expr.cast
(element_access . (_) @value (#set! via "_index")) @expr.same
(invokation_expression (type_literal) @type (member_name) @_name (argument_list (argument_expression_list)? @items) (#match? @_name "^[Nn]ew$")) @expr.new
(invokation_expression . (_) @value (member_name) @name (argument_list (argument_expression_list)? @items)) @expr.call
(member_access . (type_literal) @value (member_name) @name) @expr.member
(member_access . (_) @value (member_name) @name (#set! prefix "$")) @expr.member
(command
  command_name: (command_name) @_command
  command_elements: (command_elements . (command_argument_sep) . (generic_token) @type)
  (#match? @_command "^[Nn]ew-[Oo]bject$")) @expr.new
(command
  command_name: (command_name) @_command
  command_elements: (command_elements (command_parameter) @_flag . (command_argument_sep) . (generic_token) @type)
  (#match? @_command "^[Nn]ew-[Oo]bject$")
  (#match? @_flag "^-[Tt]ype")) @expr.new
(command command_name: (_) @name (#match? @name "^[^$]")) @expr.call
