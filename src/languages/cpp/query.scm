; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

; Namespaces. The members of one without a name are private to their file.

(namespace_definition "inline" name: (_) @name body: (_) @body (#set! flags "Open Transparent")) @definition.module
(namespace_definition name: (_) @name body: (_) @body (#set! flags "Open")) @definition.module
(namespace_definition !name body: (declaration_list ["{" (_)] @value) (#set! flags "Private")) @wrapper
(using_declaration "namespace" (_) @path (#set! glob)) @import
; In a class, `using Base::name` brings in what is inherited anyway, and means nothing outside it.
(translation_unit (using_declaration (qualified_identifier) @path) @import)
(declaration_list (using_declaration (qualified_identifier) @path) @import)
(compound_statement (using_declaration (qualified_identifier) @path) @import)
(using_declaration) @group
(namespace_alias_definition name: (_) @alias [(namespace_identifier) (nested_namespace_specifier)] @path) @import

; Types

(class_specifier name: [(type_identifier) @name (_ name: (_) @name arguments: (_)) @expr.unknown] body: (_) @body) @definition.class
(struct_specifier name: (_ name: (_) @name arguments: (_)) @expr.unknown body: (_) @body) @definition.struct
(enum_specifier ["class" "struct"] name: (_) @name body: (_) @body) @definition.enum
(class_specifier name: (_) @value !body) @expr.same
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @extends)
(alias_declaration name: (_) @name type: (_) @value) @definition.type
(concept_definition name: (_) @name) @definition.interface
(template_declaration (template_parameter_list) (_) @value .) @wrapper
(template_declaration
  (_ [
    (type_parameter_declaration (type_identifier) @name)
    (variadic_type_parameter_declaration (type_identifier) @name)
    (optional_type_parameter_declaration name: (_) @name)
    (_ declarator: (identifier) @name)])
  [(function_definition) (declaration) (class_specifier) (struct_specifier) (alias_declaration)] @typeParameter)
(class_specifier name: (qualified_identifier) body: (_) (#set! refine)) @_nested
(struct_specifier name: (qualified_identifier) body: (_) (#set! refine)) @_nested

; Variables. A structured binding of two names is taken for that of a pair.

(for_range_loop type: (_) @type declarator: (_) @name right: (_) @value body: (_) @within (#set! infers) (#set! via "begin() operator*()")) @binding
(lambda_capture_initializer left: (_) @name right: (_) @value) @binding
(for_range_loop
  declarator: [(structured_binding_declarator . (identifier) @name . (identifier) .) (_ (structured_binding_declarator . (identifier) @name . (identifier) .))]
  right: (_) @value
  body: (_) @within
  (#set! via "begin() operator*() first")) @binding
(init_declarator
  declarator: [(structured_binding_declarator . (identifier) @name . (identifier) .) (_ (structured_binding_declarator . (identifier) @name . (identifier) .))]
  value: (_) @value
  (#set! via "first")) @binding
(structured_binding_declarator (identifier) @name @binding . (identifier))
((structured_binding_declarator (identifier) @value .) @pattern.same (#set! via "second"))
[(reference_declarator (_) @value) (pointer_declarator declarator: (_) @value)] @pattern.same
(catch_clause parameters: (_) @_caught (#set! refine))
[(for_range_loop) (if_statement) (while_statement) (catch_clause)] @scope
(lambda_expression) @expr.lambda
(lambda_expression declarator: (_ parameters: (_) @_parameters) (#set! refine))

; The grammar nests `a::b::c` as `a::(b::c)`, so each name is read as a member of the scope before it.

(qualified_identifier
  scope: (_) @value
  name: [
    (identifier) @name @expr.member
    (type_identifier) @name @expr.member
    (field_identifier) @name @expr.member
    (_ name: (_) @name @expr.member arguments: (_))
    (_ scope: [(namespace_identifier) @name @expr.member (_ name: (_) @name @expr.member)])]
  (#set! path))
(qualified_identifier
  !scope
  name: [
    (identifier) @name @expr.member
    (type_identifier) @name @expr.member
    (_ name: (identifier) @name @expr.member arguments: (_))
    (_ scope: (namespace_identifier) @name @expr.member)]
  (#set! source ""))
(qualified_identifier (_) @value .) @expr.same
(dependent_type (_) @value) @expr.same
(type_descriptor type: [(type_identifier) (qualified_identifier) (template_type)] @value declarator: (abstract_pointer_declarator) (#set! via "&")) @expr.same
(template_type name: (_) @type arguments: (_) @items (#set! typeArguments)) @expr.generic
(template_function name: (_) @type arguments: (_) @items (#set! typeArguments)) @expr.generic

; Expressions. A pointer has the type of what it points to; the steps `&` and `*` count its levels.

(call_expression
  function: (_ name: (identifier) @_cast arguments: (_ (_) @type))
  arguments: (_ (_) @value)
  (#match? @_cast "^(static|dynamic|reinterpret|const)_cast$")) @expr.cast
(call_expression
  function: (_ name: (_ name: (identifier) @reference.calls arguments: (_ . (_) @type)))
  arguments: (_) @items
  (#match? @reference.calls "^make_(unique|shared)$")) @expr.new
(call_expression function: (parenthesized_expression (identifier) @type) arguments: (_ . (_) @value .)) @expr.cast
(field_expression argument: (_) @value "->" @expr.same (#set! via "*|operator->()|"))
(field_expression argument: (_) @value "." field: [(field_identifier) (destructor_name)] @name) @expr.member
(field_expression "->" @value field: [(field_identifier) (destructor_name)] @name) @expr.member
(field_expression argument: (_) @value "." field: (_ name: (_) @name @expr.member arguments: (_)))
(field_expression "->" @value field: (_ name: (_) @name @expr.member arguments: (_)))
(field_expression field: (_ name: (_) @type arguments: (_) @items) (#set! typeArguments)) @expr.generic
(field_expression field: (_ scope: (_) @value name: (_) @name) (#set! path)) @expr.member
(subscript_expression argument: (_) @value (#set! via "*|operator[]()|")) @expr.same
(pointer_expression "*" argument: (_) @value (#set! via "*|operator*()|")) @expr.same
(pointer_expression argument: (_) @value (#set! via "&")) @expr.same
((this) @expr.self (#set! via "&"))
(new_expression type: (_) @type arguments: (_)? @items (#set! via "&")) @expr.new
(compound_literal_expression type: (_) @type value: (_) @items) @expr.new
(field_initializer . (_) @value [(argument_list) (initializer_list)] @items (#set! edge "instantiates")) @expr.call
(field_initializer (template_method name: (_) @type arguments: (_) @items (#set! typeArguments)) @expr.generic)
([(string_literal) (concatenated_string) (raw_string_literal)] @expr.literal (#set! type "_Text"))
((char_literal) @expr.literal (#set! type "char"))
([(true) (false)] @expr.literal (#set! type "bool"))
(argument_list (number_literal) @expr.literal (#match? @expr.literal "^[1-9][0-9]{0,8}$") (#set! type "int"))
