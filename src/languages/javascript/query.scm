(class_heritage (_) @extends)
(field_definition property: (_) @name value: [(arrow_function) (function_expression)] @value) @definition.method
(field_definition property: (_) @name value: (_)? @value (#set! unset)) @definition.field

(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @parameter)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @parameter)
(formal_parameters (rest_pattern (_) @name) @parameter (#set! rest "Array"))

((comment) @expand.doc (#match? @expand.doc "^/\\*\\*"))
