((type_definition) @_site (#set! refine "type"))
(generic_type_list (identifier) @typeParameter)
((object_type) @_site (#set! refine "shape"))
(field_type . (identifier) @_module (identifier) @name . (#set! refine "imported")) @_site
(generic_type . (_) @value) @expr.same
(optional_type) @expr.same @items
(union_type) @expr.either @items
(intersection_type) @expr.all @items
((tuple_type) @expr.tuple @items (#set! unwrapsOne))
(cast_expression . (_) @value (_) @type .) @expr.cast
(if_expression consequence: (_) @item (else_clause consequence: (_) @item)) @expr.either
