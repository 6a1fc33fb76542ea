; A category adds to a class. A class extension, which has no name, is one more part of it.

(class_interface . (identifier) @owner category: (_)) @definition.extension
(class_implementation . (identifier) @owner category: (_)) @definition.extension
(class_interface . (identifier) @name !category (#set! flags "Open")) @definition.class
(class_implementation . (identifier) @name !category (#set! flags "Open")) @definition.class
(protocol_declaration . (identifier) @name) @definition.interface
(class_interface superclass: (_) @extends)
(class_interface [superclass: (_) ")"] . (parameterized_arguments (type_name) @implements))
(class_interface (parameterized_arguments (type_name) @name @typeParameter) . superclass: (_))
(protocol_declaration (protocol_reference_list (identifier) @extends))

[(method_declaration) (method_definition)] @expand.method
(property_declaration) @expand.property
(instance_variable) @expand.variable
(implementation_definition [(function_definition) (declaration) (type_definition)] @_loose (#set! refine))

; Types and expressions. A name that starts with `_` is an instance variable where it receives a message.

(type_name [(type_identifier) (generic_specifier) (typedefed_specifier) (struct_specifier)] @value [(abstract_pointer_declarator) (type_qualifier)]) @expr.same
(type_name (type_qualifier) [(type_identifier) (generic_specifier) (typedefed_specifier)] @value) @expr.same
(generic_specifier . (_) @type (#set! typeArguments)) @expr.generic @items
(typedefed_specifier (protocol_reference_list) @items) @expr.all
(message_expression) @expand.message
(selector_expression) @expand.selector
(block_literal) @expand.block
(message_expression receiver: (identifier) @name @expr.member (#match? @name "^_[a-z]"))
(field_expression argument: (identifier) @name @expr.member (#match? @name "^_[a-z]"))
(subscript_expression argument: (_) @value (#set! via "_index|")) @expr.same
(for_statement type: (_) @type . [(identifier) @name (pointer_declarator declarator: (identifier) @name)] @binding)
(catch_clause (type_name (type_identifier) @type (pointer_declarator declarator: (identifier) @name)) @binding)
(array_literal (identifier) @reference)
