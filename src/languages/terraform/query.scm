(comment) @comment
(config_file (body (block) @expand.block))
((variable_expr) @expand.address . (get_attr))
