; What C and Objective-C read in their own way.

(compound_statement (declaration declarator: [
  (function_declarator declarator: (identifier) @name) @expr.signature @binding
  (pointer_declarator declarator: (function_declarator declarator: (identifier) @name) @expr.signature @binding)] (#set! assigns)))
((variadic_parameter) @parameter (#set! rest))
(field_expression argument: (_) @value field: (_) @name) @expr.member
[(subscript_expression argument: (_) @value) (pointer_expression argument: (_) @value)] @expr.same
(compound_literal_expression type: (_) @type) @expr.cast
