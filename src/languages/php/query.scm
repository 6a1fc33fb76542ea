; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

(comment) @comment
(namespace_definition name: (_) @name !body (#set! refine "namespace")) @_site
(namespace_definition name: (_) @name body: (_) @body (#set! flags "Open")) @definition.module
; Functions and constants that a namespace lacks are the global ones.
(namespace_definition name: (_) @import (#set! source "") (#set! glob))

; Imports

(namespace_use_declaration (namespace_name) @path (#set! source "")) @group
(namespace_use_declaration (namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @alias) @import (#set! source ""))
(namespace_use_group (namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @alias) @import)
([(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @_site (#set! refine "include"))

; Definitions. `refine` gives them the types that their docblocks state.

(class_declaration name: (_) @name body: (_) @body (#set! refine "type")) @definition.class @_site
(interface_declaration name: (_) @name body: (_) @body (#set! refine "type")) @definition.interface @_site
(trait_declaration name: (_) @name body: (_) @body (#set! refine "type")) @definition.trait @_site
(enum_declaration name: (_) @name body: (_) @body (#set! refine "type")) @definition.enum @_site
(anonymous_class body: (_) @body (#set! name "new class") (#set! anonymous) (#set! refine "type")) @definition.class @_site
(base_clause [(name) (qualified_name) (relative_name)] @extends @_site (#set! refine "supertype"))
(class_interface_clause [(name) (qualified_name) (relative_name)] @implements @_site (#set! refine "supertype"))
(use_declaration [(name) (qualified_name) (relative_name)] @implements @_site (#set! first) (#set! refine "supertype")) @_use
(use_instead_of_clause (class_constant_access_expression) @_chosen (#set! refine "choice")) @_site
(use_as_clause . (_) @_chosen (name) @name . (#set! refine "choice")) @_site

(enum_case name: (_) @name) @definition.variant
(const_declaration (const_element . (name) @name . (_) @value)) @definition.constant
(function_call_expression
  function: (name) @_define
  arguments: (_ . (_ [(string) (encapsed_string)] @name))
  (#eq? @_define "define")) @definition.constant
(property_declaration
  type: (_)? @type
  (property_element name: (variable_name (name) @name) @_variable default_value: (_)? @value)
  (#set! refine "field")) @definition.field @_site
(property_promotion_parameter
  type: (_)? @type
  name: (variable_name (name) @name) @_variable
  (#set! hoist)
  (#set! flags "Promoted")
  (#set! refine "parameter")) @definition.field @_site
(method_declaration name: (_) @name return_type: (_)? @type body: (_)? @body (#set! refine "function")) @definition.method @_site
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body (#set! refine "function")) @definition.function @_site
(anonymous_function return_type: (_)? @type (#set! refine "function")) @expr.lambda @_site
(arrow_function return_type: (_)? @type body: (_) @value (#set! refine "function")) @expr.lambda @_site
(property_hook) @expr.lambda

(simple_parameter type: (_)? @type name: (_) @name @_variable default_value: (_)? @value (#set! refine "parameter")) @parameter @_site
(property_promotion_parameter type: (_)? @type name: (_) @name @_variable default_value: (_)? @value (#set! refine "parameter")) @parameter @_site
(variadic_parameter type: (_)? @type name: (_) @name @_variable (#set! rest "_Array") (#set! refine "parameter")) @parameter @_site
(return_statement (_) @value) @return
(yield_expression) @return @expr.unknown

; Variables

[(compound_statement) (colon_block) (case_statement) (default_statement) (else_clause) (match_block)] @branch
(if_statement body: (expression_statement) @branch)
((comment) @_site (#match? @_site "^/\\*\\*[^@]*@var ") (#set! refine "note"))
(assignment_expression left: [(variable_name) (list_literal)] @name right: (_) @value (#set! refine "variable")) @binding @_site
(assignment_expression
  left: (_ object: (variable_name) @_this "->" name: (name) @name)
  (#eq? @_this "$this")
  (#set! refine "assignment")) @_site
(augmented_assignment_expression left: (variable_name) @name "??=" right: (_) @value) @branch @binding
(static_variable_declaration name: (_) @name) @binding
(foreach_statement
  . (_) @value
  . [(variable_name) @name (list_literal) @name (by_ref (_) @name) (pair (_) @name .)]
  (#set! via "_element|getIterator() _element")
  (#set! refine "variable")) @binding @_site
(foreach_statement (pair . (variable_name) @name @binding))
(catch_clause type: (_) @type name: (_) @name body: (_) @within) @binding
(list_literal "=>") @pattern.unknown @items
(list_literal) @pattern.tuple @items

(if_statement
  condition: (_ [
    (_ left: (variable_name) @name "instanceof" right: (_) @type)
    (_ (_ left: (variable_name) @name "instanceof" right: (_) @type) "&&")
    (_ "&&" (_ left: (variable_name) @name "instanceof" right: (_) @type))])
  body: (_) @within
  (#set! shares)) @binding
(binary_expression left: (_ left: (variable_name) @name "instanceof" right: (_) @type) "&&" right: (_) @within (#set! shares)) @binding
(if_statement
  condition: (_ (_ "!" (_ left: (variable_name) @name "instanceof" right: (_) @type)))
  body: (compound_statement [(return_statement) (continue_statement) (_ . (throw_expression) .)] .)
  (#set! refine "guard")) @_site
(conditional_expression condition: (_ left: (variable_name) @name "instanceof" right: (_) @type) body: (_) @within) @binding
(match_conditional_expression
  conditional_expressions: (_ . (_ left: (variable_name) @name "instanceof" right: (_) @type) .)
  return_expression: (_) @within) @binding

; Types and expressions

((qualified_name) @expr.path (#match? @expr.path "^\\\\") (#set! source ""))
(qualified_name) @expr.path
(relative_name (name) @value) @expr.same
((named_type (name) @value) @expr.same (#eq? @value "self") (#set! asValue))
(optional_type (_) @value) @expr.same
[(union_type) (disjunctive_normal_form_type) (type_list)] @expr.either @items
(intersection_type) @expr.all @items
(attribute . (_) @reference (#set! isType))
(_ "instanceof" right: [(name) (qualified_name)] @reference (#set! isType))

(member_call_expression object: (_) @value name: (name) @name arguments: (_ (variadic_placeholder)) (#set! method)) @expr.member
(scoped_call_expression scope: (_) @value name: (name) @name arguments: (_ (variadic_placeholder)) (#set! method)) @expr.member
(function_call_expression function: (_) @value arguments: (_) @items) @expr.call
(member_call_expression object: (_) @value name: (name) @name arguments: (_) @items) @expr.call
(nullsafe_member_call_expression object: (_) @value name: (name) @name arguments: (_) @items) @expr.call
(scoped_call_expression scope: (_) @value name: (name) @name arguments: (_) @items) @expr.call
(object_creation_expression . (name) @value @expr.same (#any-of? @value "self" "static") (#set! asValue))
(object_creation_expression . (_) @type (arguments)? @items) @expr.new
(object_creation_expression (arguments (argument name: (_) @key)) (#set! memberwise)) @owner
(member_access_expression object: (_) @value name: (name) @name) @expr.member
(nullsafe_member_access_expression object: (_) @value name: (name) @name) @expr.member
(scoped_property_access_expression scope: (_) @value name: (variable_name (name) @name)) @expr.member
(class_constant_access_expression . (_) @value @reference (name) @_class . (#eq? @_class "class")) @expr.same
(class_constant_access_expression . (_) @value (name) @name .) @expr.member
; `[$this, 'save']` and `[Store::class, 'save']` name a method.
(array_creation_expression
  . (_ . [(variable_name) (class_constant_access_expression)] @value .)
  . (_ . (string) @name .) .
  (#match? @value "^\\$this$|::class$")
  (#set! method)) @expr.member
(array_creation_expression
  . (_ . [(variable_name) (class_constant_access_expression) (member_access_expression) (object_creation_expression)] @value .)
  . (_ . [(string) (encapsed_string)] @name @expr.member .) .
  (#set! method))
(array_creation_expression
  . (_ . (string) @value @expr.path .)
  . (_ . (string) @name @expr.member .) .
  (#match? @value "^'[\\\\A-Z][\\w\\\\]*'$")
  (#set! source "")
  (#set! path)
  (#set! method))
((program) @_site (#set! refine "callables"))
(function_call_expression
  function: (_) @name
  arguments: (_) @_site
  (#match? @name "^\\\\?(add_|array_|call_user|forward_|header_|iterator_|ob_start|pcntl_|preg_replace_c|register_|remove_|set_e|spl_|u[ak]?sort|count$|is_callable|function_exists|method_exists)")
  (#set! refine "arguments"))
((array_creation_expression) @expr.literal @items (#set! type "_Array"))
(array_element_initializer "=>" (_) @value) @expr.same
(assignment_expression left: (subscript_expression . (_) @value) @implicit (#set! calls "offsetSet"))
(unset_statement (subscript_expression . (_) @value) @implicit (#set! calls "offsetUnset"))
(function_call_expression function: (name) @_isset arguments: (_ (_ (subscript_expression . (_) @value) @implicit)) (#eq? @_isset "isset") (#set! calls "offsetExists"))
(subscript_expression . (_) @value (#set! via "_index|offsetGet()") (#set! calls "offsetGet")) @expr.same @implicit
(foreach_statement . (_) @value (#set! calls "getIterator | current, getIterator | next, getIterator | valid, getIterator | rewind")) @implicit
(clone_expression (_) @value (#set! calls "__clone")) @implicit
(cast_expression type: (_) @_type value: (_) @value (#eq? @_type "string") (#set! calls "__toString")) @implicit
(argument name: (_) (_) @value .) @expr.same
(assignment_expression (_) @value .) @expr.same
(augmented_assignment_expression left: (_) @item "??=" right: (_) @item) @expr.either
[(parenthesized_expression) (clone_expression) (error_suppression_expression)] @expr.same @items
(_ "??") @expr.either @items
(_ "?" body: (_) @item alternative: (_) @item) @expr.either
(conditional_expression condition: (_) @item !body alternative: (_) @item) @expr.either
(match_expression body: (_) @items) @expr.either
(match_conditional_expression (_) @value .) @expr.same
(match_default_expression return_expression: (_) @value) @expr.same
(throw_expression) @expr.nothing
(binary_expression (name) @reference)
