; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

[(line_comment) (block_comment)] @comment
(file_annotation) @expand.facade
(package_header (qualified_identifier) @name) @namespace
(import (qualified_identifier) @path "*" (#set! source "") (#set! glob)) @import
(import (qualified_identifier) @path (identifier)? @alias (#set! source "")) @import

; Types

(class_declaration "interface" name: (_) @name (class_body)? @body) @definition.interface
(class_declaration (_ (class_modifier "enum")) name: (_) @name [(enum_class_body) (class_body)]? @body) @definition.enum
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @definition.class
(object_declaration name: (_) @name (class_body)? @body) @definition.object
(companion_object name: (_) @name (class_body)? @body (#set! flags "Transparent")) @definition.object
(companion_object !name (class_body)? @body (#set! name "Companion") (#set! flags "Transparent")) @definition.object
(object_literal
  (delegation_specifiers . (_ [(user_type . (identifier) @name) (constructor_invocation . (_ . (identifier) @name))]))
  (class_body) @body
  (#set! anonymous)
  (#set! prefix "object : ")) @definition.object
(object_literal . (class_body) @body (#set! anonymous) (#set! name "object")) @definition.object
(enum_entry (identifier) @name (class_body)? @body) @definition.variant
(type_alias type: (identifier) @name "=" (_) @value) @definition.type

; `class Book(id: Int) : Item(id)` calls `super(id)`, for which the parenthesis stands.
(delegation_specifier (_ . (_) @extends (value_arguments "(" @value @expr.super) @items) @expr.call (#not-match? @items "^\\(_= ") (#set! first))
; The mask writes the last `Store by inner` so.
(delegation_specifier (_ . (_) @implements (value_arguments) @_delegate) (#match? @_delegate "^\\(_= "))
(enum_entry (value_arguments "(" @value @expr.self) @items @expr.call .)
(enum_entry (value_arguments "(" @value @expr.super) @items @expr.call (class_body))
(delegation_specifier (user_type) @extends)
(explicit_delegation . (user_type) @implements)
(type_parameter (identifier) @name (_)? @type) @typeParameter
(type_constraint (identifier) @name (_) @type) @bound

; Members

(primary_constructor (#set! name "constructor")) @definition.constructor
(secondary_constructor (block)? @body (#set! name "constructor")) @definition.constructor
; A parameter that is no property is in scope for the initializers, and being `Local`, for no method.
(class_declaration
  (primary_constructor (_ (class_parameter (identifier) @name ":" . (_) @type) @_parameter))
  (#not-match? @_parameter "\\bva[lr]\\s")
  (#set! flags "Local")
  (#set! shares)) @binding
(class_parameter ["val" "var"] (identifier) @name ":" . (_) @type (#set! hoist)) @definition.property
(class_parameter (_ (_ "vararg")) (identifier) @name ":" . (_) @type (#set! rest "Array") (#set! labelled)) @parameter
(class_parameter (identifier) @name ":" . (_) @type "=" . (_) @value (#set! labelled)) @parameter
(class_parameter (identifier) @name ":" . (_) @type (#set! labelled)) @parameter

(function_declaration
  [(user_type) (nullable_type) (parenthesized_type)] @owner
  name: (_) @name
  [(user_type) (nullable_type) (function_type)]? @type
  (function_body)? @body @value
  (#set! flags "Scoped")) @definition.function
(function_declaration name: (_) @name [(user_type) (nullable_type) (function_type)]? @type (function_body) @body @value) @definition.function
(function_declaration name: (_) @name [(user_type) (nullable_type) (function_type)]? @type (#set! flags "Abstract")) @definition.function
(function_body "=" (_) @item) @expr.same
(function_value_parameters (_ (_ "vararg")) . (parameter . (_) @name (_) @type .) @parameter (#set! rest "Array") (#set! labelled))
(function_value_parameters (parameter . (_) @name (_) @type .) @parameter . "=" . (_) @value (#set! labelled))
(function_value_parameters (parameter . (_) @name (_) @type .) @parameter (#set! labelled))

; An extension property is a function of its receiver.
(property_declaration
  [(user_type) (nullable_type)] @owner
  (variable_declaration (identifier) @name (_)? @type)
  (_ "get" (function_body) @value)?
  (#set! flags "Getter Scoped")
  (#set! shownAs "property")) @definition.function
(property_declaration (_ (property_modifier)) (variable_declaration (identifier) @name (_)? @type) "=" . (_) @value) @definition.constant
(property_declaration (variable_declaration (identifier) @name (_)? @type) "=" . (_) @value) @definition.property
(property_declaration (variable_declaration (identifier) @name (_)? @type) (_ "by" (_) @value) (#set! via "getValue()")) @definition.property
(property_declaration (variable_declaration (identifier) @name (_)? @type) (_ "get" (function_body) @value @body) (#set! flags "Getter")) @definition.property
(property_declaration (variable_declaration (identifier) @name (_)? @type)) @definition.property

; Variables

[(block) (getter) (setter) (when_expression) (for_statement)] @scope
(setter (identifier) @name) @binding
(catch_block (identifier) @name (user_type) @type) @scope @binding
(property_declaration (multi_variable_declaration) @name "=" . (_) @value) @binding
(multi_variable_declaration) @pattern.tuple @items
(_ "for" (variable_declaration (identifier) @name (_) @type)) @binding
(_ "for" [(variable_declaration (identifier) @name) (multi_variable_declaration) @name] . (_) @value (#set! via "iterator() next()|_index")) @binding
(when_subject (variable_declaration (identifier) @name (_)? @type) . (_) @value) @binding
(lambda_parameters (variable_declaration (identifier) @name (_)? @type) @parameter)
(lambda_parameters (multi_variable_declaration) @name @parameter)

; Smart casts. The variable is its own `@value`, so it keeps its declared type as well.

(_ "if" condition: (_ left: (identifier) @name @value "is" right: (_) @type) . (_) @within) @binding
(_ "if" condition: (_ left: (_ left: (identifier) @name @value "is" right: (_) @type) operator: "&&") . (_) @within (#set! shares)) @binding
(binary_expression left: (_ left: (identifier) @name @value "is" right: (_) @type) operator: "&&" right: (_) @within (#set! shares)) @binding
(_
  "if"
  condition: (_ left: (identifier) @name @value "!is" right: (_) @type)
  .
  [(return_expression) (throw_expression) (block [(return_expression) (throw_expression)] .)]
  .
  (#set! after)) @binding
(when_expression
  (when_subject . [(identifier) @name @value (variable_declaration (identifier) @name)])
  (when_entry . (_ . "is" (_) @type) . "->" . (_) @within)
  (#set! shares)) @binding
(when_entry . (_ left: (identifier) @name @value "is" right: (_) @type) . "->" . (_) @within (#set! shares)) @binding
(_ "if" condition: (_ operator: "&&" right: (_ left: (identifier) @name @value "is" right: (_) @type)) . (_) @within (#set! shares)) @binding
(binary_expression left: (_ left: (identifier) @name @value "!is" right: (_) @type) operator: "||" right: (_) @within (#set! shares)) @binding
(_ "if" condition: (_ left: (identifier) @name @value "!is" right: (_) @type) . (identifier) @_jump . (#any-of? @_jump "continue" "break") (#set! after)) @binding
(_ "if" condition: (_ left: (identifier) @name @value "!is" right: (_) @type) "else" . (_) @within (#set! shares)) @binding
(call_expression
  .
  (identifier) @_check
  (value_arguments . (_ (is_expression left: (identifier) @name @value "is" right: (_) @type)))
  (#any-of? @_check "require" "check")
  (#set! after)) @binding
(_ "{" (_ left: (identifier) @name @value "as" right: (_) @type (#set! after)) @binding)
; A cast of `this` adds an implicit receiver.
(when_expression (when_subject . (this_expression) .) (when_entry . (type_test . "is" (_) @type) @value @expr.cast . "->") @scope.receiver)
(_ "if" condition: (_ left: (this_expression) "is" right: (_) @type) @value @expr.cast . (_) @scope.receiver)

; Types

(user_type (identifier) . (identifier) .) @expr.path
(user_type . (identifier) @type . (type_arguments) @items . (#set! typeArguments)) @expr.generic
(user_type (type_modifiers) . (identifier) @value .) @expr.same
(user_type (identifier) . (identifier) . (type_arguments) @expand.qualifiedGeneric .)
; The mask writes a type argument so, where the grammar would read a comparison.
((nullable_type) @expr.path (#match? @expr.path "^_+\\?$"))
[(nullable_type) (parenthesized_type) (type_projection (variance_modifier))] @expr.same @items
(function_type [(user_type) (nullable_type)]? @owner (function_type_parameters) @items (_) @type .) @expr.signature
(function_type_parameters (parameter (_) @value .) @expr.same)
(annotation [(user_type) @reference (constructor_invocation (user_type) @reference)] (#set! isType))
((is_expression (_) @reference .) (#set! isType))
(type_test (_) @reference (#set! isType))

; Calls

; A lambda after the parentheses is one more argument of the same call.
(call_expression
  .
  (call_expression . (_) @value (type_arguments)? @typeArguments (value_arguments) @items .) @expr.unknown
  .
  (annotated_lambda (lambda_literal) @item)) @expr.call
(call_expression . (_) @value (type_arguments)? @typeArguments (value_arguments)? @items (annotated_lambda (lambda_literal) @item)?) @expr.call
(constructor_delegation_call ["this" "super"] @value (value_arguments) @items) @expr.call
(infix_expression . (_) @value . (identifier) @name . (_) @item .) @expr.call
(value_argument . (identifier) @name . "=" (_) @value .) @expr.labelled
(lambda_literal (expression) @value . (#set! implicit "it") (#set! receives)) @expr.lambda
(lambda_literal (#set! implicit "it") (#set! receives)) @expr.lambda
(anonymous_function (function_value_parameters) (user_type)? @type (function_body) @value) @expr.lambda

; Implicit calls

(_ left: (index_expression . (_) @value) @items @implicit @expr.unknown "=" right: (_) @item (#set! calls "set"))
(index_expression . (_) @value (#set! calls "get")) @items @expr.implicit
(assignment left: (_) @value operator: _ @name right: (_) @item) @implicit
(binary_expression left: (_) @value operator: _ @name right: (_) @item (#not-eq? @name "?:") (#not-eq? @item "null")) @expr.implicit
(range_expression . (_) @value . _ @name . (_) @item .) @expr.implicit
(in_expression left: (_) @item right: (_) @value (#set! calls "contains")) @implicit
((unary_expression) @expand.unary (#not-match? @expand.unary "!!$"))
(_ "for" "in" . (_) @value @implicit (#set! calls "iterator > hasNext, iterator > next"))
(_ "var" (_ . "by" (_) @value) @implicit (#set! calls "provideDelegate/2, getValue/2, setValue/3"))
(property_delegate (_) @value (#set! calls "provideDelegate/2, getValue/2")) @implicit
(property_declaration (multi_variable_declaration)) @expand.components

; Other expressions

(navigation_expression . (_) @item "::" (identifier) @_class (#eq? @_class "class") (#set! type "KClass")) @expr.literal
(navigation_expression . (_) @value "::" (identifier) @name . (#set! method)) @expr.member
(navigation_expression . (_) @value (identifier) @name .) @expr.member
(callable_reference . (identifier) @value .) @expr.same
(callable_reference (user_type) @value (identifier) @name (#set! path) (#set! method)) @expr.member
(callable_reference (user_type) @item . (#set! type "KClass")) @expr.literal
(this_expression (identifier)) @expand.labelledThis
(super_expression (user_type) @type) @expr.cast
(as_expression left: (_) @value right: (_) @type) @expr.cast
; The grammar reads `!a.b()` as `(!a).b()`, so every unary operator passes its operand on.
(unary_expression argument: (_) @value) @expr.same
[(parenthesized_expression) (annotated_expression) (labeled_expression)] @expr.same @items
(binary_expression left: (_) @value operator: "?:" right: [(return_expression) (throw_expression)]) @expr.same
(_ "?:") @expr.either @items
(_ "if" condition: (_) . (_) @item "else" . (_) @item) @expr.either
(when_expression) @expr.either @items
(when_subject) @expr.nothing
((when_entry) @expr.same @items)
(_ ["if" "->"] (block) @expr.same @items)
(try_expression . (block (expression) @value .)) @expr.same
[(return_expression) (throw_expression)] @expr.nothing
((number_literal) @expr.literal (#match? @expr.literal "L$") (#set! type "Long"))
((number_literal) @expr.literal (#not-match? @expr.literal "[uU]$") (#set! type "Int"))
((character_literal) @expr.literal (#set! type "Char"))
(value_argument ((identifier) @expr.literal (#any-of? @expr.literal "true" "false") (#set! type "Boolean")) .)
([(string_literal) (multiline_string_literal)] @expr.literal (#set! type "String"))

(binary_expression (identifier) @reference)
(value_argument (identifier) @reference .)
(return_expression !label (identifier) @reference)
(when_entry (identifier) @reference)
(when_subject (identifier) @reference)
(if_expression (identifier) @reference)
(interpolation (identifier) @reference)
(unary_expression (identifier) @reference)
