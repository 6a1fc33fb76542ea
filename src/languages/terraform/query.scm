(comment) @comment
(config_file (body (block) @expand.block))
(config_file) @expand.addresses
