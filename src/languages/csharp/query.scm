; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

(comment) @comment
[(preproc_region) (preproc_endregion) (preproc_pragma) (preproc_nullable)] @ignore
(namespace_declaration name: (_) @name body: (_) @body (#set! refine "namespace")) @_site
(file_scoped_namespace_declaration name: (_) @name (#set! refine "namespace")) @_site
(using_directive name: (_) @alias [(identifier) (qualified_name) (generic_name)] @path . (#set! refine "using")) @_site
(using_directive !name (_) @path (#set! glob) (#set! refine "using")) @_site

; Types

(class_declaration name: (_) @name (type_parameter_list)? @typeArguments body: (_)? @body (#set! arity)) @definition.class
(_ "record" "struct" name: (_) @name (type_parameter_list)? @typeArguments body: (_)? @body (#set! arity)) @definition.struct
(record_declaration name: (_) @name (type_parameter_list)? @typeArguments body: (_)? @body (#set! arity)) @definition.class
(struct_declaration name: (_) @name (type_parameter_list)? @typeArguments body: (_)? @body (#set! arity)) @definition.struct
(interface_declaration name: (_) @name (type_parameter_list)? @typeArguments body: (_)? @body (#set! arity)) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_member_declaration name: (_) @name) @definition.variant
(delegate_declaration name: (_) @name type_parameters: (_)? @typeArguments parameters: (_) @value (#set! arity)) @definition.type
(delegate_declaration type: (_) @type parameters: (_) @expr.signature)
(base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @_site (#set! refine "supertype")) @_list
(interface_declaration (base_list) @_site (#set! refine "contracts"))
(primary_constructor_base_type type: (_) @value) @expr.same
(type_parameter name: (_) @name) @typeParameter
(type_parameter_constraints_clause (identifier) @name (type_parameter_constraint type: (_) @type) @bound)

; Members

(class_declaration name: (_) @_type (parameter_list) @_site (#set! refine "primary")) @_declaration
(struct_declaration name: (_) @_type (parameter_list) @_site (#set! refine "primary")) @_declaration
(record_declaration name: (_) @_type (parameter_list) @_site (#set! refine "primary")) @_declaration
(record_declaration (parameter_list (_ type: (_) @type name: (_) @name) @definition.property) (#set! hoist))
; These come before `@parameter`, which would claim their names.
(class_declaration (parameter_list (_ type: (_) @type name: (_) @name)) body: (_) @binding (#set! shares))
(struct_declaration (parameter_list (_ type: (_) @type name: (_) @name)) body: (_) @binding (#set! shares))
(constructor_declaration (modifier) @_static name: (_) @name body: (_) @body (#eq? @_static "static") (#set! prefix "static ")) @definition.constructor
(constructor_declaration name: (_) @name body: (_)? @body) @definition.constructor
(destructor_declaration name: (_) @name body: (_)? @body (#set! prefix "~")) @definition.method
(method_declaration
  returns: (_) @type
  name: (_) @name
  parameters: (_ . (_ (modifier) @_this type: (_) @owner))
  body: (_) @body
  (#eq? @_this "this")
  (#set! extension)) @definition.method
; An explicit implementation is not called by its bare name, so it gives way to a namesake.
(method_declaration returns: (_) @type (explicit_interface_specifier) name: (_) @name body: (_) @body (#set! flags "Inactive")) @definition.method
(method_declaration returns: (_) @type name: (_) @name body: (_) @body) @definition.method
(method_declaration (modifier) @_partial returns: (_) @type name: (_) @name !body (#eq? @_partial "partial") (#set! flags "Declaration")) @definition.method
(method_declaration returns: (_) @type name: (_) @name !body (#set! flags "Abstract")) @definition.method
(operator_declaration type: (_) @type operator: _ @name body: (_)? @body (#set! prefix "operator ")) @definition.method
(conversion_operator_declaration type: (_) @name @type body: (_)? @body (#set! prefix "operator ")) @definition.method
(indexer_declaration type: (_) @type "this" @name (#set! name "this[]") (#set! flags "Getter")) @definition.method
(local_function_statement type: (_) @type name: (_) @name body: (_)? @body (#set! flags "Private")) @definition.function
(property_declaration type: (_) @type (explicit_interface_specifier) name: (_) @name (#set! flags "Inactive")) @definition.property
(property_declaration type: (_) @type name: (_) @name accessors: (_)? @body value: (_)? @value) @definition.property
(event_declaration type: (_) @type name: (_) @name) @definition.property
(event_field_declaration (_ type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(field_declaration
  (modifier) @_const
  (_ type: (_) @type (variable_declarator name: (_) @name))
  (#eq? @_const "const")) @definition.constant
(field_declaration (_ type: (_) @type (variable_declarator name: (_) @name ("=" (_) @value)?))) @definition.field

(parameter (modifier) @_this type: (_) @type name: (_) @name (#eq? @_this "this") (#set! receiver)) @parameter
(parameter type: (_)? @type name: (_) @name "=" (_) @value (#set! labelled)) @parameter
(parameter type: (_)? @type name: (_) @name (#set! labelled)) @parameter
(_ "params" type: (_ type: (_) @type rank: (_)) . name: (_) @name @parameter (#set! rest "_Array`1") (#set! labelled))
(_ "params" type: (_ (type_argument_list . (_) @type .)) . name: (_) @name @parameter (#set! rest "_Array`1") (#set! labelled))
(parameter_list type: (_) @type . name: (_) @name @parameter (#set! rest))
(implicit_parameter) @name @parameter
(lambda_expression body: _ @value) @expr.lambda
; Without a parameter list, an anonymous method fits any delegate.
(anonymous_method_expression parameters: (_)) @expr.lambda
((accessor_declaration) @expr.lambda (#set! implicit "value"))
(return_statement (_) @value) @return

; Variables

[(block) (for_statement) (catch_clause) (using_statement) (fixed_statement) (switch_body) (switch_expression_arm) (query_expression)] @scope
(variable_declaration type: (_) @type (variable_declarator name: (_) @name ("=" (_) @value)?) @binding (#set! infers))
(variable_declarator (tuple_pattern) @name (_) @value .) @binding
(foreach_statement
  type: (_)? @type
  left: (_) @name
  right: (_) @value
  body: (_) @within
  (#set! infers)
  (#set! via "_element|GetEnumerator() Current")) @binding
(catch_declaration type: (_) @type name: (_) @name) @binding
; `out var order` has the type of its parameter.
(_ "out" (_ type: (implicit_type) name: (_) @name) @binding) @value
((_ "out" (_ type: (implicit_type))) @expr.same (#set! expected))
(declaration_expression type: (_) @type name: (_) @name) @binding @expr.cast
(declaration_pattern type: (_) @type name: (_) @name) @binding
(is_pattern_expression expression: (_) @value pattern: (recursive_pattern !type name: (_) @name) @binding)
(recursive_pattern type: (_)? @type name: (_) @name) @binding
(var_pattern name: (_) @name) @binding
(from_clause name: (_) @name (_) @value . (#set! via "_element")) @binding
(let_clause . (identifier) @name . (_) @value) @binding
(join_clause (identifier) @name . "in" . (_) @value (#set! via "_element")) @binding
(join_into_clause (identifier) @name) @binding
(tuple_pattern) @pattern.tuple @items

; Types and expressions

(qualified_name qualifier: (_) @value name: (_) @name (#set! path) (#set! refine "member")) @expr.member
(alias_qualified_name name: (identifier) @name (#set! source "")) @expr.member
(member_access_expression expression: _ @value name: (identifier) @name) @expr.member
(member_access_expression expression: _ @value name: (generic_name) @name (#set! refine "member")) @expr.member
(conditional_access_expression condition: (_) @value (_ name: (_) @name) (#set! refine "member")) @expr.member
(generic_name (identifier) @type (type_argument_list) @items (#set! typeArguments) (#set! refine "generic")) @_site
(array_type type: (_) @item (#set! type "_Array`1")) @expr.generic
(nullable_type type: (_) @value) @expr.same
(ref_type type: (_) @value) @expr.same
([(tuple_type) (tuple_expression)] @expr.tuple @items (#set! labelled))
(tuple_element type: (_) @value name: (_) @name) @expr.same
(attribute name: (identifier) @expr.path (#not-match? @expr.path "Attribute$") (#set! suffix "Attribute"))
(attribute name: (identifier) @reference (#set! isType))
(catch_declaration type: (_) @reference (#set! isType))
(recursive_pattern type: (_) @reference (#set! isType))
(type_pattern type: (_) @reference (#set! isType))
(is_expression left: _ @reference)
((is_expression (_) @reference .) (#set! isType))

(invocation_expression function: (identifier) @_name arguments: (_ (argument) @reference) (#eq? @_name "nameof") (#set! type "string")) @expr.literal
(invocation_expression function: (_) @value arguments: (_) @items) @expr.call
(invocation_expression function: (_) @_site (#match? @_site ">$") (#set! refine "callee"))
; `class Book(int id) : Item(id)` calls `base(id)`, for which the parenthesis stands.
(base_list [(argument_list "(" @value @expr.super) @items @expr.call (_ (argument_list "(" @value @expr.super) @items @expr.call)])
(constructor_initializer ["this" "base"] @value (argument_list) @items) @expr.call
(object_creation_expression type: (_ type: (_) @item rank: (_)) (#set! type "_Array`1")) @expr.literal
(object_creation_expression type: (_) @type arguments: (_)? @items) @expr.new
(variable_declaration type: (_) @type (variable_declarator (_ "new" . (argument_list) @items) @expr.new))
(property_declaration type: (_) @type value: (_ "new" . (argument_list) @items) @expr.new)
(property_declaration type: (_) @type value: (arrow_expression_clause (_ "new" . (argument_list) @items) @expr.new))
(method_declaration returns: (_) @type body: (_ "=>" (_ "new" . (argument_list) @items) @expr.new))
(assignment_expression left: (_) @value right: (_ "new" . (argument_list) @items) @expr.new (#set! expected))
(argument (_ . "new" . (argument_list) @items) @expr.new (#set! expected))
(_ "return" (_ "new" . (argument_list) @items) @expr.new (#set! expected))
; In `new Order { Total = 1 }` the name is the new object's member.
(object_creation_expression type: (_) @value initializer: (_ (_ left: (identifier) @name @expr.member "=")) (#set! path))
(initializer_expression (assignment_expression left: (identifier) @expr.unknown))
(array_creation_expression type: (_) @type) @expr.cast
(implicit_array_creation_expression (initializer_expression) @items (#set! type "_Array`1")) @expr.literal
(element_access_expression expression: (_) @value subscript: (_ (_ (range_expression)))) @expr.same
(element_access_expression expression: _ @value subscript: (_) @items (#set! via "_index") (#set! calls "_index")) @expr.same @implicit
(conditional_access_expression condition: (_) @value (element_binding_expression) (#set! via "_index")) @expr.same
(cast_expression type: (_) @type value: (_) @value) @expr.cast
(as_expression left: (_) @value right: (_) @type) @expr.cast
(default_expression type: (_) @type) @expr.cast
(typeof_expression type: (_) @reference (#set! isType) (#set! type "Type")) @expr.literal
(await_expression (_) @value @reference (#set! via "_result")) @expr.same
(argument name: (_) @name (_) @value .) @expr.labelled
(argument ["ref" "out" "in"] (_) @value) @expr.same
(assignment_expression left: (_) @value right: (_) @reference) @expr.same
[(parenthesized_expression) (postfix_unary_expression) (arrow_expression_clause)] @expr.same @items
(with_expression . (_) @value) @expr.same
(_ "??") @expr.first @items
(conditional_expression consequence: (_) @item alternative: (_) @item) @expr.either
(_ "switch" ((switch_expression_arm) @item ","?)+) @expr.either
(_ . (identifier) @reference . "switch")
((switch_expression_arm) @expr.same @items)
(throw_expression) @expr.nothing
([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @expr.literal (#set! type "string"))
((integer_literal) @expr.literal (#match? @expr.literal "^[0-9]{1,9}$") (#set! type "int"))
((boolean_literal) @expr.literal (#set! type "bool"))
((character_literal) @expr.literal (#set! type "char"))

; Implicit calls

(binary_expression left: (_) @value operator: _ @name right: (_) @item (#not-eq? @name "??")) @expr.implicit
(assignment_expression left: (_) @value operator: _ @name right: (_) @item) @implicit
(prefix_unary_expression . _ @name . (_) @value (#set! prefix "unary ")) @implicit
(postfix_unary_expression . (_) @value . _ @name (#set! prefix "unary ")) @implicit
(_ "await" "foreach" right: (_) @value @implicit (#set! calls "GetAsyncEnumerator > MoveNextAsync"))
(_ "foreach" right: (_) @value @implicit (#set! calls "GetEnumerator > MoveNext"))
(_ "await" "using" (_ type: (_) @type (_ "=" (_) @value) @implicit) (#set! calls "DisposeAsync"))
(_ "using" (_ type: (_) @type (_ "=" (_) @value) @implicit) (#set! calls "Dispose"))
(_ "await" . "using" . "(" . (_) @value @implicit (#set! calls "DisposeAsync"))
(_ "using" . "(" . (_) @value @implicit (#set! calls "Dispose"))

; Names that are only read

(_ "??" (identifier) @reference)
(_ (identifier) @reference . "??")
(parenthesized_expression (identifier) @reference)
(arrow_expression_clause (identifier) @reference)
(if_statement condition: (identifier) @reference)
(conditional_expression (identifier) @reference)
(is_pattern_expression expression: (identifier) @reference)
(constant_pattern (identifier) @reference)
(interpolation (identifier) @reference)
(switch_statement value: (identifier) @reference)
(lock_statement (identifier) @reference)
