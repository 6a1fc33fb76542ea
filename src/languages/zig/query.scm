(comment) @comment
(using_namespace_declaration (builtin_function (arguments (string) @source)) (#set! glob)) @import
(variable_declaration) @expand.variable
(function_declaration) @expand.function
[(struct_declaration) (union_declaration) (opaque_declaration) (enum_declaration)] @expand.container
(test_declaration [(string) (identifier)] @name (block) @body (#set! prefix "test ") (#set! anonymous) (#set! flags "Test")) @definition.function
(test_declaration . (block) @body (#set! name "test") (#set! anonymous) (#set! flags "Test")) @definition.function
(enum_declaration (container_field name: (_) @name) @definition.variant)
(variable_declaration (error_set_declaration (identifier) @name @definition.variant))
(container_field name: (_) @name type: (_)? @type) @definition.field

; A function's own block is no scope: the members of the type that it returns belong to the function.

[
  (comptime_declaration) (block_expression) (labeled_statement) (labeled_type_expression) (switch_case) (catch_expression)
  (if_statement) (if_expression) (for_expression) (while_expression)
] @scope
(payload) @expand.payload
(return_expression (_) @value) @return

; Pointers, slices, optionals and error unions have no methods, so each stands for what it holds.

[(pointer_type (_) @value .) (slice_type (_) @value .) (array_type (_) @value .) (nullable_type (_) @value .)] @expr.same
(error_union_type error: (_)? @reference ok: (_) @value) @expr.same
[(try_expression (_) @value) (parenthesized_expression (_) @value) (comptime_expression (_) @value)] @expr.same
[(null_coercion_expression (_) @value) (dereference_expression (_) @value) (catch_expression . (_) @value)] @expr.same
(index_expression object: (_) @value) @expr.same
(unary_expression argument: (_) @value) @expr.same
(binary_expression left: (_) @value "orelse") @expr.same
(builtin_type) @expr.unknown

(call_expression) @expand.call
(builtin_function) @expand.builtin
(field_expression object: (_) @value member: (_) @name) @expr.member
(struct_initializer . (_) @type) @expr.new
(assignment_expression right: [(identifier) (unary_expression)] @reference)
(initializer_list (identifier) @reference)
(binary_expression (identifier) @reference)
