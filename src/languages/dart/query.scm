; This grammar has no node for a call, a type or a function with its body: most parts are read from siblings.

[(comment) (documentation_comment)] @comment
(annotation) @attribute
([(import_specification) (library_export) (part_directive) (part_of_directive)] @import (#set! refine))

; Types

(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(mixin_declaration (identifier) @name (class_body) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_constant name: (_) @name) @definition.variant
(extension_type_declaration name: (_) @name body: (_) @body) @definition.class
(representation_declaration type: (type_identifier) @type name: (_) @name) @definition.field
((extension_declaration) @definition.extension (#set! refine))
((type_alias) @definition.type (#set! refine))
([(superclass) (mixins) (interfaces) (mixin_declaration) (mixin_application)] @extends (#set! refine))
(type_parameter (type_identifier) @name (type_bound (type_identifier) @type)?) @typeParameter

; Members

([(program) (class_body) (extension_body) (enum_body) (lambda_expression)] @_members (#set! refine))
((formal_parameter) @parameter (#set! refine))

; Variables

[(block) (for_statement) (for_element) (if_statement) (switch_statement_case) (switch_expression_case)] @scope
([(initialized_variable_definition) (for_loop_parts)] @binding (#set! refine))
(_ (catch_clause (catch_parameters (identifier) @name)) . (block) @within) @binding
(_ "on" . (type_identifier) @reference (#set! isType))
(variable_pattern (type_identifier)? @type (identifier) @name) @binding
(pattern_variable_declaration [(record_pattern) (list_pattern) (object_pattern)] @name) @binding
(_ "if" . "(" . (type_test_expression . (identifier) @name . (type_test (is_operator) @_is . (type_identifier) @type)) . consequence: (_) @within (#eq? @_is "is")) @binding

; Expressions

([(selector) (cascade_section)] @_suffix (#set! refine))
((unconditional_assignable_selector) @_bareSuffix (#set! refine))
([(new_expression) (const_object_expression)] @expr.new (#set! refine))
((initializer_list_entry) @_initializer (#set! refine))
((redirection) @_initializer (#set! refine))
((function_expression) @expr.lambda (#set! refine))
((function_type) @expr.signature (#set! refine))
([(parenthesized_expression) (await_expression) (named_argument) (return_statement) (type_cast_expression) (if_null_expression)] @_wrapper (#set! refine))
([(additive_operator) (multiplicative_operator) (relational_operator) (equality_operator) (shift_operator)] @_operator (#set! refine))
((list_literal) @expr.literal (#set! refine))
((string_literal) @expr.literal (#set! type "String"))
(annotation name: (identifier) @reference)
(type_test (type_identifier) @reference (#set! isType))
(object_pattern . (type_identifier) @reference (#set! isType))
(template_substitution . (_) @reference .)
(assignable_expression . (identifier) @reference .)
(_ right: (identifier) @reference)
(equality_expression (identifier) @reference)
