(comment) @comment

; Definitions and directives are calls, so these come before the calls.

(source) @expand.statements
(call
  target: (identifier) @_form
  (do_block) @expand.statements
  (#any-of? @_form "defmodule" "defprotocol" "defimpl" "quote" "describe" "if" "unless"))
(else_block) @expand.statements
((call target: (identifier) @_form) @expand.directive (#any-of? @_form "alias" "import" "require" "use"))
(unary_operator operator: "&" operand: (binary_operator operator: "/" right: (integer)) @expand.capture)
(unary_operator operator: "@" operand: (call) @expr.unknown)

; Calls. A pipe gives the first argument, and a block the last.

(binary_operator
  left: (_) @item
  operator: "|>"
  right: (call target: [(identifier) (dot)] @value (arguments)? @items (do_block)? @item) @expr.call)
(binary_operator left: (_) @item operator: "|>" right: (identifier) @name @expr.call)
((call target: [(identifier) (dot)] @value (arguments)? @items (do_block)? @item) @expr.call
  (#not-any-of? @value "def" "defp" "defmodule" "defmacro" "defmacrop" "case" "cond" "if" "unless" "with" "for" "quote" "unquote"))

((dot left: [(alias) (dot)] @value right: (identifier) @name) @expr.member (#set! path))
((dot left: (identifier) @value right: (identifier) @name) @expr.member (#eq? @value "__MODULE__") (#set! path))
(dot left: (atom) @source right: (identifier) @name) @expr.member
(dot left: (identifier) right: (alias)) @expr.path
(alias) @expr.path
((map (struct (_) @value)) @reference.references @expr.member (#set! name "__struct__") (#set! path) (#set! isType))
(unary_operator operator: "@" operand: (identifier)) @reference

; A bare name is a variable.
(arguments (identifier) @expr.unknown)
(binary_operator left: (identifier) @expr.unknown operator: "|>")

(sigil (sigil_name) @_name (quoted_content) @embed (#any-of? @_name "H" "L") (#set! language "heex"))
