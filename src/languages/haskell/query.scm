[(comment) (haddock)] @comment
(haskell) @expand.module
(local_binds) @expand.locals

; Variables

[(alternative) (lambda) (let_in) (do) (list_comprehension)] @scope
(pattern_synonym (equation) @scope)
((bind pattern: (variable) @name expression: (_)) @binding (#set! after))
((generator pattern: (variable) @name) @binding (#set! early))
((pattern/variable) @name @binding (#set! early))
((as bind: (variable) @name) @binding (#set! early))
((field_pattern field: (field_name) @name !pattern) @binding (#set! early))

; A function is called wherever it is not an argument, since application is often left implicit.

((qualified module: (_) @value id: (_) @name) @expr.member (#set! path))
(apply function: [(variable) (qualified (variable))] @reference.calls)
(infix left_operand: [(expression/variable) (qualified (variable))] @reference.calls)
(infix right_operand: [(expression/variable) (qualified (variable))] @reference.calls)
(infix operator: [(operator) (qualified)] @reference.calls)
(infix_id [(variable) (qualified)] @reference.calls)
(exp [(variable) (qualified (variable))] @reference.calls)
(bind expression: [(variable) (qualified (variable))] @reference.calls)
(match expression: [(variable) (qualified (variable))] @reference.calls)
(expression/variable) @reference
[(expression/constructor) (pattern/constructor) (constructor_operator)] @reference
(record constructor: (constructor) @reference)
(field_update field: (field_name) @reference)
([(type/name) (constraint/name) (qualified (name))] @reference (#set! isType))
