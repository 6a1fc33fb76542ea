(comment) @comment
(package (full_ident) @name) @namespace
(import path: (string) @source (#set! bindsNothing)) @import

(message (message_name) @name (message_body) @body) @definition.message
(enum (enum_name) @name (enum_body) @body) @definition.enum
(enum_field . (identifier) @name) @definition.variant
(service (service_name) @name "{" @body) @definition.service
(rpc (rpc_name) @name) @definition.method
(field (identifier) @name) @definition.field
(map_field (identifier) @name) @definition.field
(oneof_field (identifier) @name) @definition.field

; A leading dot starts at the root of all packages.
((message_or_enum_type) @expr.path @reference (#match? @reference "^\\.") (#set! source "") (#set! isType))
((message_or_enum_type) @expr.path @reference (#set! isType))
(extend (full_ident) @expr.path @reference (#set! isType))
