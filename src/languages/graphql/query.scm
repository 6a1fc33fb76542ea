(comment) @comment
(description) @doc

; Schema

(object_type_definition (name) @name (fields_definition)? @body) @definition.type
(input_object_type_definition (name) @name (input_fields_definition)? @body) @definition.type
(interface_type_definition (name) @name (fields_definition)? @body) @definition.interface
(enum_type_definition (name) @name (enum_values_definition)? @body) @definition.enum
(union_type_definition (name) @name) @definition.type
(scalar_type_definition (name) @name) @definition.type
(directive_definition (name) @name (#set! prefix "@")) @definition.macro
(object_type_extension (name) @owner) @definition.extension
(input_object_type_extension (name) @owner) @definition.extension
(interface_type_extension (name) @owner) @definition.extension
(enum_type_extension (name) @owner) @definition.extension

(field_definition (name) @name (type) @type) @definition.field
(input_fields_definition (input_value_definition (name) @name (type) @type) @definition.field)
(enum_value_definition (enum_value) @name) @definition.variant
(implements_interfaces (named_type) @implements)

; A selection on a list selects from its items.
(non_null_type (_) @value) @expr.same
(list_type (type) @value) @expr.same
((named_type) @reference (#set! isType))
(directive (name) @name @expr.member (#set! source "") (#set! prefix "@"))

; Operations

(operation_definition (name) @name (selection_set) @body (#set! anonymous)) @definition.function
(fragment_definition (fragment_name) @name (selection_set) @body) @definition.block
(fragment_spread (fragment_name) @name) @expr.call

((operation_type) @expr.member (#eq? @expr.member "query") (#set! source "") (#set! name "Query"))
((operation_type) @expr.member (#eq? @expr.member "mutation") (#set! source "") (#set! name "Mutation"))
((operation_type) @expr.member (#eq? @expr.member "subscription") (#set! source "") (#set! name "Subscription"))
(operation_definition (operation_type) @value (selection_set (selection (field (name) @name @expr.member))))
(fragment_definition (type_condition (named_type) @value) (selection_set (selection (field (name) @name @expr.member))))
(inline_fragment (type_condition (named_type) @value) (selection_set (selection (field (name) @name @expr.member))))
(field (name) @value (selection_set (selection (field (name) @name @expr.member))))
