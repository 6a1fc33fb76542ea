; What C and Objective-C read in their own way.

(field_expression argument: (_) @value field: (_) @name) @expr.member
[(subscript_expression argument: (_) @value) (pointer_expression argument: (_) @value)] @expr.same
(compound_literal_expression type: (_) @type) @expr.cast
