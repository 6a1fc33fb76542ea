; With this grammar, a root that may start with an expression or a modifier is slow to compile. Such a pattern leaves
; its root open and starts at a telling child.

[(comment) (multiline_comment)] @comment
(import_declaration (identifier . (simple_identifier) @source) (#set! bindsNothing)) @import

; Types

((class_declaration) @_type (#set! refine))
(protocol_declaration "protocol" . (type_identifier) @name body: (_) @body) @definition.interface
(typealias_declaration "typealias" . (type_identifier) @name (_) @value .) @definition.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @definition.type
(enum_entry name: (simple_identifier) @name) @definition.variant
(enum_type_parameters (user_type) @reference (#set! isType))
(inheritance_specifier) @extends
(type_parameter (type_identifier) @name (_)? @type) @typeParameter
(inheritance_constraint constrained_type: (_) @name (_) @type .) @bound

; Members

([(function_declaration) (protocol_function_declaration)] @definition.function (#set! refine))
(_ "init" @name "(" body: (_)? @body) @definition.constructor
(deinit_declaration "deinit" @name body: (_) @body) @definition.method
(_ "subscript" @name "->" . (_) @type (computed_property) @body) @definition.method
(macro_declaration "macro" . (simple_identifier) @name) @definition.macro
([(property_declaration) (protocol_property_declaration)] @definition.property (#set! refine))
(_ "subscript" (parameter) @_index (#set! refine))
((parameter) @parameter (#set! refine))
(lambda_parameter (simple_identifier) @name . ":" (_) @type .) @parameter
(lambda_parameter (simple_identifier) @name .) @parameter

; Variables

[
  (statements) (if_statement) (while_statement) (for_statement) (switch_entry) (catch_block)
  (computed_setter) (didset_clause) (willset_clause)
] @scope
(_ bound_identifier: (simple_identifier) @name . (type_annotation) @type) @binding
(_ bound_identifier: (simple_identifier) @name . "=" . (_) @value) @binding
(for_statement item: (pattern) @name collection: (_) @value (#set! via "_element")) @binding
(for_statement item: (_ (pattern)) @pattern.tuple @items)
(capture_list_item name: (simple_identifier) @name value: (_) @value) @binding
(_ (pattern (simple_identifier) @name .) . "as" (_) @type .) @binding
(pattern bound_identifier: (_) @name) @binding
((pattern . (simple_identifier) @name .) @binding (#not-match? @binding "^\\."))
(computed_setter (simple_identifier) @name) @binding
(didset_clause (simple_identifier) @name) @binding
(willset_clause (simple_identifier) @name) @binding

; Types

(user_type . (type_identifier) @type . (type_arguments) @items . (#set! typeArguments)) @expr.generic
(user_type . (type_identifier) @value . (type_identifier) @_type . (#eq? @_type "Type")) @expr.same
(user_type (type_identifier) . "." . (type_identifier)) @expr.path
((array_type) @expr.generic @items (#set! type "Array"))
((dictionary_type) @expr.generic @items (#set! type "Dictionary"))
[(type_annotation) (optional_type) (opaque_type) (existential_type)] @expr.same @items
(protocol_composition_type) @expr.all @items
(function_type params: (tuple_type) @items "->" (_) @type .) @expr.signature
((tuple_type) @expr.tuple @items (#set! unwrapsOne))
(tuple_type_item ":" (_) @value .) @expr.same
(attribute . (user_type) @reference (#set! isType))
(_ "is" . (user_type) @reference (#set! isType))

; Calls

; `#selector(drag(_:))` names a method and does not call it.
(_ "selector" (_ . (_) @value @reference (call_suffix)) @expr.same)
([(call_expression) (macro_invocation)] @expr.call (#set! refine))
((constructor_expression) @expr.new (#set! refine))
(value_argument (value_argument_label) @name ":" . _ @value) @expr.labelled
(lambda_literal (statements . (_) @value .) (#set! implicit "$0")) @expr.lambda
((lambda_literal) @expr.lambda (#set! implicit "$0"))
(control_transfer_statement "return" . result: (_) @value) @return

; Other expressions

((navigation_expression) @expr.member (#set! refine))
(_ operation: "." target: (simple_identifier) @name (#not-eq? @name "init") (#set! expected)) @expr.member
(_ operation: ".") @expr.unknown
; The grammar reads `!a.b()` as `(!a).b()` and `a + b.c()` as `(a + b).c()`, so an operator passes its last operand on.
[
  (prefix_expression) (additive_expression) (multiplicative_expression) (bitwise_operation) (range_expression)
  (infix_expression) (try_expression) (await_expression)
] @expr.same @items
([(additive_expression) (multiplicative_expression) (equality_expression) (comparison_expression) (infix_expression)] @_operation (#set! refine))
(for_statement collection: (_) @value (#set! calls "makeIterator | makeAsyncIterator | next > next")) @implicit
(postfix_expression target: _ @value) @expr.same
(_ expr: (_) @value . (as_operator) (_) @type .) @expr.cast
(key_path_expression (type_identifier) @type) @expr.cast
(nil_coalescing_expression) @expr.either @items
(_ if_true: (_) @item if_false: (_) @item) @expr.either
((tuple_expression) @expr.tuple @items (#set! unwrapsOne))
((array_literal) @expr.literal @items (#set! type "Array"))
([(line_string_literal) (multi_line_string_literal)] @expr.literal (#set! type "String"))

value: (simple_identifier) @reference
result: (simple_identifier) @reference
lhs: (simple_identifier) @reference
rhs: (simple_identifier) @reference
expr: (simple_identifier) @reference
(_ "selector" (simple_identifier) @reference)
(directly_assignable_expression) @reference
