(config_file (body (attribute) @expand.assignment))
