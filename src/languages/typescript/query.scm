; These come before the shared patterns, and so win where both match.

(type_annotation (_) @value) @expr.same
(type_predicate_annotation) @expr.same @items
(ambient_declaration (_) @value) @wrapper
(import_require_clause (identifier) @alias source: (string) @source) @import
(export_statement "=" (_) @value (#set! alias "=")) @export

; Functions

(function_declaration name: (_) @name return_type: (_) @type body: (_) @body (#set! rebinds)) @definition.function
(function_signature name: (_) @name return_type: (_)? @type (#set! flags "Overload Declaration")) @definition.function
(class_body (_ name: (_) @name return_type: (_) @type body: (_) @body (#set! rebinds)) @definition.method)
(object (_ name: (_) @name return_type: (_) @type body: (_) @body (#set! rebinds)) @definition.method)
(class_body (_ name: (_) @name parameters: (_) !body (#eq? @name "constructor") (#set! flags "Overload")) @definition.constructor)
(abstract_method_signature name: (_) @name return_type: (_)? @type) @definition.method
(class_body (_ name: (_) @name parameters: (_) return_type: (_)? @type !body (#set! flags "Overload Declaration")) @definition.method)
(method_signature name: (_) @name return_type: (_)? @type (#set! flags "Overload")) @definition.method
(interface_body (call_signature return_type: (_)? @type (#set! name "()") (#set! flags "Overload")) @definition.method)
(variable_declarator name: (identifier) @name type: (_) @type value: [(arrow_function) (function_expression)] @value) @definition.function
(class_body (_ name: (_) @name type: (_)? @type value: [(arrow_function) (function_expression)] @value) @definition.method)
(function_expression return_type: (_) @type (#set! rebinds)) @expr.lambda

(required_parameter pattern: (this) type: (_) @type (#set! receiver)) @parameter
(required_parameter pattern: (rest_pattern (_) @name) type: (_)? @type (#set! rest)) @parameter
(required_parameter pattern: [(identifier) (object_pattern) (array_pattern)] @name type: (_)? @type value: (_)? @value) @parameter
(optional_parameter pattern: (_) @name type: (_)? @type (#set! optional)) @parameter
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_)? @type value: (_)? @value (#set! hoist)) @definition.field
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_)? @type (#set! hoist)) @definition.field
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @typeParameter

; Types

(abstract_class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_body name: (_) @name @definition.variant)
(enum_assignment name: (_) @name) @definition.variant
(type_alias_declaration name: (_) @name value: (object_type) @body @expr.unknown) @definition.type
(type_alias_declaration name: (_) @name value: (_) @value) @definition.type
(internal_module name: (_) @name body: (_) @body) @definition.module
(module name: (_) @name body: (_) @body) @definition.module
(extends_clause value: (_) @extends !type_arguments)
(extends_clause value: (_) @type type_arguments: (_) @items (#set! typeArguments)) @expr.generic @extends
(extends_type_clause type: (_) @extends)
(implements_clause (_) @implements)

(class_body (_ name: (_) @name !parameters type: (_)? @type value: (_)? @value) @definition.field)
(property_signature name: (_) @name type: (_)? @type) @definition.property @expr.entry
(index_signature type: (_) @type (#set! name "_index")) @expr.entry
(variable_declarator name: [(object_pattern) (array_pattern)] @name type: (_) @type value: (_) @value) @binding
(lexical_declaration "const" (variable_declarator name: (identifier) @name type: (_) @type value: (_)? @value) @definition.constant)
(variable_declarator name: (identifier) @name type: (_) @type value: (_)? @value) @definition.variable

(generic_type name: (_) @_utility type_arguments: (_ (_) @value) (#eq? @_utility "ReturnType") (#set! edge "references")) @expr.call
(generic_type name: (_) @_utility type_arguments: (_ (_) @value) (#eq? @_utility "Awaited") (#set! via "_awaited|")) @expr.same
(generic_type name: (_) @_utility type_arguments: (_) @expand.pickedKeys (#any-of? @_utility "Pick" "Omit"))
(generic_type name: (_) @type type_arguments: (_) @items) @expr.generic
(nested_type_identifier module: (_) @value name: (_) @name (#set! path)) @expr.member
(nested_identifier object: (_) @value property: (_) @name (#set! path)) @expr.member
(array_type (_) @item (#set! type "Array")) @expr.generic
(tuple_type) @expr.tuple @items
(union_type) @expr.either @items
(intersection_type) @expr.all @items
[(parenthesized_type) (readonly_type)] @expr.same @items
(type_query (_) @value (#set! asValue)) @expr.same
(lookup_type . (_) @value (literal_type (string) @name)) @expr.member
(function_type return_type: (_) @type) @expr.signature
(object_type) @expr.record @items
(type_predicate type: (_) @item (#set! type "_Guard")) @expr.generic
(conditional_type consequence: (_) @item alternative: (_) @item) @expr.either
(mapped_type_clause name: (_) @name) @typeParameter

(as_expression . (_) @value "const") @expr.same
(as_expression . (_) @value (_) @type .) @expr.cast
(satisfies_expression . (_) @value (_) @type @reference . (#set! isType)) @expr.same @expected
(assignment_expression left: (_) @owner right: [(object) (array)] @value) @expected
(non_null_expression) @expr.same @items
(instantiation_expression . (_) @value) @expr.same
; The grammar reads `await f<T>()` as a call of `await f`.
(call_expression function: (_ "await" (_) @value) type_arguments: (_) @typeArguments arguments: (_) @items (#set! via "_awaited|")) @expr.call
(call_expression function: (_) @value type_arguments: (_) @typeArguments arguments: (arguments) @items) @expr.call
(new_expression constructor: (_) @type type_arguments: (_) @typeArguments arguments: (_)? @items) @expr.new

; An Angular component's inline template.
(decorator
  (_ arguments: (_ (_ (_ key: (_) @_key value: [(template_string) (string)] @embed))))
  (#eq? @_key "template")
  (#set! language "angular"))
