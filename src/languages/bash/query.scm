(comment) @comment

(function_definition name: (_) @name body: (_) @body) @definition.function
(program
  (command name: (_) @_command . argument: (_) @name)
  .
  (compound_statement) @definition.function
  (#eq? @_command "@test")
  (#set! anonymous)
  (#set! flags "Test"))

; An assignment in a function is to a global variable, unless the function declares it.

(declaration_command "readonly" (variable_assignment name: (variable_name) @name) @definition.constant)
(declaration_command ["local" "declare" "typeset"] [(variable_assignment name: (variable_name) @name) (variable_name) @name] @definition.variable)
(program (variable_assignment name: (variable_name) @name) @definition.variable)
(program (declaration_command "export" (variable_assignment name: (variable_name) @name) @definition.variable))
(for_statement variable: (_) @name body: (_) @within) @binding
(simple_expansion (variable_name) @reference)
(expansion (variable_name) @reference)
(subscript name: (_) @reference)

(command name: (_) @_command . argument: (_) @source (#any-of? @_command "source" ".") (#set! glob) (#set! fileWide)) @import
(command name: (_) @_command . argument: (_) @source (#eq? @_command "load") (#set! source "load:") (#set! glob) (#set! fileWide)) @import
(command name: (_) @_command . argument: (_) @source (#any-of? @_command "bash" "sh" "exec") (#set! bindsNothing)) @import
((command_name) @source @import (#match? @source "/") (#set! bindsNothing))

(command name: (command_name (word) @name)) @expr.call
(command name: (_) @_command . argument: (word) @name @expr.call (#any-of? @_command "trap" "time" "run"))
(command name: (_) @_command . argument: [(string) (raw_string)] @embed (#eq? @_command "trap"))
(command name: (_) @_command argument: (word) @_flag . argument: (word) @name @expr.call (#eq? @_command "complete") (#eq? @_flag "-F") (#set! edge "references"))
