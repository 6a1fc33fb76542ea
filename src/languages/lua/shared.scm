(comment) @comment
((comment) @_site (#match? @_site "^--- ?@(class|alias) ") (#set! refine "annotation"))

; What a statement defines depends on the rest of the file, so `refine` reads it.
((function_declaration) @_site (#set! refine "function"))
((assignment_statement) @_site (#set! refine "assignment"))
(variable_declaration (variable_list) @_site (#set! refine "declaration"))
((function_definition) @_site (#set! refine "lambda"))
(for_statement (for_generic_clause) @_site (#set! refine "loop"))
(for_numeric_clause name: (_) @name) @binding
[(block) (for_statement)] @scope
(chunk (return_statement (expression_list . (_) @value)) @export (#set! alias "="))
(return_statement (expression_list . (_) @value)) @return

(function_call name: (_) @value arguments: (_) @items (#set! refine "call")) @_site
(dot_index_expression table: (_) @value field: (_) @name) @expr.member
(method_index_expression table: (_) @value method: (_) @name) @expr.member
(bracket_index_expression table: (_) @value field: (string) @name) @expr.member
(bracket_index_expression table: (_) @value (#set! via "_index")) @expr.same
((table_constructor) @_site (#set! refine "table"))
(parenthesized_expression) @expr.same @items
(binary_expression left: (_) @item "or" right: (_) @item) @expr.either
(binary_expression "and" right: (_) @value) @expr.same
((string) @expr.literal (#set! type "string"))
(binary_expression (identifier) @reference)
(binary_expression left: (_) @value ["+" "-" "*" "/" "%" "^" ".." "<" "<="] @name) @implicit
