(comment) @comment
(compilation_unit) @expand.unit

; Modules

((open_module module: (module_path) @path) @import (#set! glob))
((include_module module: (module_path) @path) @import (#set! glob) (#set! flags "Exported"))
((include_module module: (module_application functor: (module_path) @path)) @import (#set! glob) (#set! flags "Exported"))
(local_open_expression (module_path) @path @import (#set! glob)) @scope
((module_binding (module_name) @alias body: (module_path) @path) @import (#set! flags "Exported"))
(module_definition (module_binding) @value) @wrapper
((module_binding (module_name) @name body: (_)? @body) @definition.module)
((module_binding body: (module_application functor: (module_path) @path) @import) (#set! glob) (#set! flags "Exported"))
(module_parameter (module_name) @alias module_type: (module_type_path) @path) @import
(module_parameter (module_name) @name) @binding
(module_type_definition (module_type_name) @name body: (_)? @body) @definition.interface
(module_type_definition
  body: (signature (include_module_type [(module_type_path) @extends (module_type_constraint . (module_type_path) @extends)])))
(module_binding module_type: (module_type_path) @reference.implements (#set! isType))

; Types

(type_definition (type_binding) @value) @wrapper
((type_binding name: (type_constructor) @name body: (variant_declaration)) @definition.enum (#set! flags "Transparent"))
(type_binding name: (type_constructor) @name body: (record_declaration)) @definition.struct
(type_binding name: (type_constructor) @name) @definition.type
(exception_definition (constructor_declaration) @value) @wrapper
(constructor_declaration . (constructor_name) @name) @definition.variant
(type_binding body: (record_declaration (field_declaration (field_name) @name) @definition.field))

; Values

(value_definition) @expand.values
[(compilation_unit) (signature)] @expand.specifications
(external . (_) @name) @definition.function
[(let_expression) (match_case) (fun_expression) (for_expression)] @scope
(class_binding body: (object_expression self: (value_pattern) @name @value @expr.self) @binding)
(parameter pattern: (typed_pattern pattern: (value_pattern) @name type: (_) @type)) @binding
(value_pattern) @name @binding
(field_pattern . (field_path (field_name) @name) .) @binding

; Objects

(class_definition (class_binding) @value) @wrapper
(class_binding (class_name) @name body: (_)? @body) @definition.class
(inheritance_definition class: [(class_path) @extends (class_application class: (class_path) @extends)])
(method_definition (method_name) @name body: (_)? @body) @definition.method
(instance_variable_definition (instance_variable_name) @name) @definition.field
(new_expression (class_path) @type) @expr.new
(application_expression function: (new_expression) @value) @expr.same
(method_invocation object: (_) @value method: (_) @name) @expr.call
(parenthesized_expression expression: (_) @value) @expr.same

; Uses

[(value_path (module_path)) (constructor_path (module_path)) (type_constructor_path (extended_module_path)) (class_path) (module_type_path)] @expr.path
(application_expression function: (value_path) @reference.calls)
(infix_expression operator: (_) @_pipe right: (value_path) @reference.calls (#any-of? @_pipe "|>" ">>=" ">|=" ">>|"))
(infix_expression left: (value_path) @reference.calls operator: (_) @_apply (#eq? @_apply "@@"))
(infix_expression operator: (_) @reference.calls (#match? @reference.calls "^(>>|>\\||<[^=>]|[-+*/$%&^].)"))
[(value_path) (constructor_path)] @reference
((type_constructor_path) @reference (#set! isType))
