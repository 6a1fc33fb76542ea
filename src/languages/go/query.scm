(comment) @comment
(package_clause (_) @name) @namespace
(type_declaration (_) @value) @wrapper
(var_declaration (var_spec) @value) @wrapper
(const_declaration (const_spec) @value) @wrapper

(import_spec name: (dot) path: (_) @source (#set! glob)) @import
(import_spec name: (blank_identifier) path: (_) @source (#set! bindsNothing)) @import
(import_spec name: (package_identifier) @alias path: (_) @source) @import
(import_spec !name path: (_) @source) @import

; Functions

(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @definition.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name
  result: (_)? @type
  body: (_)? @body) @definition.method
(method_elem name: (_) @name result: (_)? @type) @definition.method
(func_literal result: (_)? @type) @expr.lambda
(function_type result: (_)? @type) @expr.signature

(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @binding (#set! early)))
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [(generic_type type_arguments: (type_arguments (_) @typeParameter)) (pointer_type (generic_type type_arguments: (type_arguments (_) @typeParameter)))])))
(_ parameters: (parameter_list (parameter_declaration name: (_) @name @parameter type: (_) @type)))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @parameter))
(variadic_parameter_declaration name: (_)? @name type: (_) @type (#set! rest "_slice")) @parameter
(_ result: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @binding (#set! after)))
(_ result: (parameter_list) @expand.results)
(type_parameter_declaration name: (_) @name @typeParameter type: (_) @type)

; Types

(type_spec name: (_) @name type: (struct_type) @body @expr.unknown) @definition.struct
(type_spec name: (_) @name type: (interface_type) @body @expr.unknown) @definition.interface
(type_spec name: (_) @name type: (_) @value (#set! flags "Distinct")) @definition.type
(type_alias name: (_) @name type: (_) @value) @definition.type
(field_declaration name: (_) @name type: (_) @type) @definition.field @expr.entry
(field_declaration
  !name
  type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (type_identifier) @name)] @type) @definition.field
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @extends))))
(type_spec type: (interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @extends .)))

(struct_type (field_declaration_list) @items) @expr.record
(interface_type) @expr.record @items
(qualified_type package: (_) @value name: (_) @name (#set! path)) @expr.member
(generic_type type: (_) @type type_arguments: (_) @items (#set! typeArguments)) @expr.generic
[(pointer_type) (parenthesized_type) (parenthesized_expression)] @expr.same @items
(slice_type element: (_) @item (#set! type "_slice")) @expr.generic
(array_type element: (_) @item (#set! type "_slice")) @expr.generic
(implicit_length_array_type element: (_) @item (#set! type "_slice")) @expr.generic
(map_type key: (_) @item value: (_) @item (#set! type "_map")) @expr.generic
(channel_type value: (_) @item (#set! type "_channel")) @expr.generic

; Variables

[(block) (if_statement) (for_statement) (expression_switch_statement) (expression_case) (default_case) (communication_case) (type_case)] @scope
(type_switch_statement) @scope
(const_declaration) @expand.repeatedConstants
(const_spec name: (_) @name type: (_)? @type value: (_)? @value) @definition.constant
(var_spec name: (_) @name type: (_) @type value: (_)? @value) @definition.variable
(var_spec . name: (_) @name . value: (_) @value) @definition.variable
(var_spec . name: (_) @name . name: (_) value: (_) @value (#set! via "0")) @definition.variable
(var_spec . name: (_) . name: (_) @name value: (_) @value (#set! via "1")) @definition.variable
(var_spec name: (_) @name) @definition.variable
(short_var_declaration
  left: (expression_list . (identifier) @name)
  right: (expression_list . [(type_assertion_expression) (index_expression) (unary_expression)] @value .)) @binding
(short_var_declaration left: (_) @name right: (_) @value) @binding
(receive_statement left: (expression_list . (_) @name) ":=" right: (_) @value) @binding
(range_clause left: (expression_list . (_) @name) ":=" right: (_) @value (#set! via "_key")) @binding
(range_clause left: (expression_list . (_) . (_) @name) ":=" right: (_) @value (#set! via "_index")) @binding
(type_switch_statement alias: (_) @name (type_case . type: (_) @type . (statement_list) @within) @binding (#set! shares))
(type_switch_statement alias: (_) @name value: (_) @value (#set! shares)) @binding
(expression_list . (_) . ",") @pattern.tuple @expr.tuple @items

; Expressions

(call_expression function: (identifier) @_make arguments: (argument_list . (_) @type) (#any-of? @_make "make" "new")) @expr.cast
(call_expression function: (_) @value type_arguments: (_)? @typeArguments arguments: (_) @items) @expr.call
(type_conversion_expression type: (generic_type) @value operand: (_) @item) @expr.call
(type_conversion_expression type: (_) @type operand: (_) @value) @expr.cast
(type_assertion_expression operand: (_) @value type: (_) @type) @expr.cast
(composite_literal type: (_) @type) @expr.new
(selector_expression operand: (_) @value field: (_) @name) @expr.member
(index_expression operand: (_) @value index: (_) @item) @expr.generic
(slice_expression operand: (_) @value) @expr.same
(unary_expression ["&" "*"] operand: (_) @value) @expr.same
(unary_expression "<-" operand: (_) @value (#set! via "_key")) @expr.same
(keyed_element value: (literal_element (identifier) @reference))
(literal_value (literal_element (identifier) @reference))
(binary_expression (identifier) @reference)
(return_statement (expression_list (identifier) @reference))
(assignment_statement (expression_list (identifier) @reference))
(expression_case value: (expression_list (identifier) @reference))
(type_case type: (_) @reference (#set! isType))

; The keys of a struct's literal. Inside a slice or a map, its type may be left out.
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @type body: (_ (keyed_element key: (_ (identifier) @key))))
(composite_literal
  type: (_) @type
  body: (_ [
    (literal_element (literal_value (keyed_element key: (_ (identifier) @key))))
    (keyed_element value: (_ (literal_value (keyed_element key: (_ (identifier) @key)))))])
  (#set! via "_index"))
(composite_literal type: [(map_type) (slice_type) (array_type) (implicit_length_array_type)] body: (_ (keyed_element key: (_ (identifier) @reference))))
