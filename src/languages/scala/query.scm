; Roots are left open where a keyword or field tells the node: naming them makes the query slow to compile.

[(comment) (block_comment)] @comment
((compilation_unit) @_file (#set! refine))
((import_declaration) @import (#set! refine))
(package_clause name: (_) @name body: (_) @body (#set! flags "Open")) @definition.module
(package_object name: (_) @name body: (_)? @body (#set! flags "Open")) @definition.module

; Types

(_ "class" name: (_) @name body: (_)? @body) @definition.class
(_ "trait" name: (_) @name body: (_)? @body) @definition.trait
(_ "enum" name: (_) @name body: (_)? @body) @definition.enum
(object_definition name: (_) @name body: (_)? @body) @definition.object
(_ "given" name: (_) @name return_type: (_) @type body: (with_template_body) @body) @definition.object
(given_definition !name return_type: (_) @name @type body: (with_template_body) @body (#set! anonymous) (#set! prefix "given ")) @definition.object
(_ "given" name: (_) @name return_type: (_) @type) @definition.property
(_ "new" . [(type_identifier) @name (stable_type_identifier) @name (generic_type . (_) @name)] @type (template_body) @body (#set! anonymous) (#set! prefix "new ")) @definition.object
(given_definition !name return_type: (_) @name @type (#set! anonymous) (#set! prefix "given ")) @definition.property
(_ "new" . (template_body) @body (#set! anonymous) (#set! name "new")) @definition.object
(simple_enum_case name: (_) @name) @definition.variant
(full_enum_case name: (_) @name) @definition.class
(_ "type" name: (type_identifier) @name type: (_)? @value) @definition.type
([(class_definition) (trait_definition) (enum_definition) (full_enum_case)] @_class (#set! refine))
; Of several mixins the last is asked first.
(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @extends (#set! first))
(type_parameters name: (identifier) @name @typeParameter . (upper_bound type: (_) @type))
(type_parameters name: (identifier) @name @typeParameter)
([(covariant_type_parameter name: (_) @name (upper_bound type: (_) @type)?) (contravariant_type_parameter name: (_) @name)] @typeParameter)
(self_type . (identifier) @name @value @expr.self) @binding

; Members

((extension_definition) @_extension (#set! refine))
([(function_definition) (function_declaration)] @definition.function (#set! refine))
(_ ["val" "var"] pattern: (identifier) @name type: (_)? @type value: (_) @value) @definition.property
(_ ["val" "var"] name: (identifier) @name type: (_) @type) @definition.property
(_ ["val" "var"] pattern: (_) @name value: (_) @value) @binding

; Calls

(assignment_expression left: (call_expression) (#set! refine)) @_update
((for_expression) @_for (#set! refine))
(case_class_pattern type: (_) @value "(" @item (#set! calls "unapply | unapplySeq")) @implicit
((call_expression) @expr.call (#set! refine))
((infix_expression) @_infix (#set! refine))
((lambda_expression) @expr.lambda (#set! refine))

; Variables

[(block) (indented_block) (for_expression) (case_clause)] @scope
(_ "case" pattern: (_) @name) @binding
(enumerator (_) @name . "<-" . (_) @value (#set! via "_element|iterator() next()")) @binding
(enumerator (_) @name . "=" . (_) @value) @binding
(tuple_pattern) @pattern.tuple @items
(typed_pattern pattern: (_) @value type: (_) @type) @pattern.same
(case_class_pattern type: (_) @reference (#set! isType))
(_ parameters: (identifier) @name @parameter)
(_ lambda_start: (identifier) @name @parameter)
(binding name: (_) @name type: (_)? @type) @parameter

; Types and expressions

[(stable_type_identifier) (stable_identifier)] @expr.path
(generic_type type: (_) @type type_arguments: (_) @items (#set! typeArguments)) @expr.generic
(_ parameter_types: (parameter_types) @items return_type: (_) @type) @expr.signature
[(tuple_type) (tuple_expression)] @expr.tuple @items
(compound_type) @expr.all @items
[(lazy_parameter_type) (repeated_parameter_type) (parenthesized_expression)] @expr.same @items
(_ "@" name: (type_identifier) @reference (#set! isType))

[(block) (indented_block)] @expr.same @items
(_ "new" . (_) @type arguments: (_)? @items) @expr.new
(field_expression value: (_) @value field: (_) @name) @expr.member
(generic_function function: (field_expression field: (_) @_name) type_arguments: (type_arguments (_) @type) (#eq? @_name "asInstanceOf")) @expr.cast
(generic_function function: (_) @value type_arguments: (_) @items (#set! typeArguments)) @expr.generic
(_ consequence: (_) @item alternative: (_) @item) @expr.either
[(throw_expression) (return_expression)] @expr.nothing
([(string) (interpolated_string_expression)] @expr.literal (#set! type "String"))
(assignment_expression right: (identifier) @reference)
(_ value: (identifier) @reference)
(_ body: (identifier) @reference)
(interpolation (identifier) @reference)
