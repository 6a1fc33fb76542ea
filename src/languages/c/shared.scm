; What C, C++ and Objective-C have in common. It follows each dialect's own patterns.

((comment) @attribute (#match? @attribute "^/\\*~*\\*/$"))
(comment) @comment
(preproc_include path: (string_literal) @source (#set! source "\"") (#set! glob)) @import
(preproc_include path: (system_lib_string) @source (#set! source "<") (#set! glob)) @import

; Macros

(preproc_function_def name: (_) @name (#set! flags "Private") (#set! fileWide)) @definition.macro
(preproc_def name: (_) @name value: (_) (#set! flags "Private") (#set! fileWide)) @definition.constant
(preproc_params (identifier) @name @parameter)
(preproc_params "..." @parameter (#set! rest))
(preproc_function_def value: (_) @embed)
(preproc_def value: (_) @_macroValue (#match? @_macroValue "^[A-Za-z_]|[A-Za-z_]\\w* ?\\(") (#set! refine))

; Types

(struct_specifier name: (type_identifier) @name body: (_) @body) @definition.struct
(union_specifier name: (type_identifier) @name body: (_) @body) @definition.struct
(enum_specifier name: (type_identifier) @name body: (_) @body (#set! flags "Transparent")) @definition.enum
(enumerator name: (_) @name value: (_)? @reference) @definition.variant
(struct_specifier name: (_) @value !body) @expr.same
(union_specifier name: (_) @value !body) @expr.same
(enum_specifier name: (_) @value !body) @expr.same
(type_descriptor type: (_) @value declarator: (_)) @expr.same
(type_descriptor (type_qualifier) type: (_) @value) @expr.same
(type_descriptor type: (_) @value (type_qualifier)) @expr.same

([(function_definition) (declaration) (field_declaration) (type_definition)] @_declaration (#set! refine))

; Statements and expressions

[(compound_statement) (for_statement)] @scope
(call_expression function: (_) @value arguments: (_) @items) @expr.call
(cast_expression type: (_) @type value: (_) @value) @expr.cast
(parenthesized_expression (_) @value) @expr.same
(conditional_expression consequence: (_) @item alternative: (_) @item) @expr.either
(assignment_expression left: (_) @value right: (_) @reference) @expr.same
(binary_expression (identifier) @reference)
(expression_statement (identifier) @reference)
(case_statement value: (identifier) @reference)
(array_declarator size: (identifier) @reference)
(sizeof_expression type: (_) @reference (#set! isType))
(initializer_list (identifier) @reference)
(initializer_list (pointer_expression) @reference)
(initializer_pair value: [(identifier) (pointer_expression)] @reference)
(return_statement (_) @value) @return
(null) @expr.nothing
