(comment) @comment
(source_code expression: (_) @value @export (#set! alias "="))
(source_code) @expand.bindings

; Scopes

(let_expression body: (_) @value) @scope @expr.same
(with_expression environment: (_) @value body: (_) @scope.receiver)
(with_expression body: (_) @value) @expr.same
(assert_expression body: (_) @value) @expr.same
(function_expression body: (_) @value) @expr.lambda
(function_expression universal: (_) @name @parameter)
((formal name: (_) @name) @binding (#set! early))

; Imports

(apply_expression
  function: (_) @_loader
  argument: (path_expression) @source
  (#match? @_loader "^(builtins\\.)?import$|(^|\\.)callPackages?$")) @expr.module
(binding
  attrpath: (attrpath) @_key
  expression: (list_expression element: (path_expression) @source @expr.module)
  (#any-of? @_key "imports" "modules"))

; Expressions

(apply_expression function: (_) @value) @expr.call
(select_expression) @expand.selection
(variable_expression) @reference
(parenthesized_expression expression: (_) @value) @expr.same
(if_expression consequence: (_) @item alternative: (_) @item) @expr.either
