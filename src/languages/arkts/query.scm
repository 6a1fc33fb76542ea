; These come before TypeScript's patterns. The text has been through mask.ts, so a struct is a class.

(class_declaration decorator: (decorator) @_mark name: (_) @name body: (_) @body (#match? @_mark "^@(Component|CustomDialog)")) @definition.component
(export_statement
  decorator: (decorator) @_mark
  declaration: (class_declaration name: (_) @name body: (_) @body) @definition.component
  (#match? @_mark "^@(Component|CustomDialog)"))
((comment) @attribute (#match? @attribute "^/\\*@ *\\*/$"))

; A component with children and no space before them.
(expression_statement (identifier) @reference.renders (#match? @reference.renders "^[A-Z]"))
(expression_statement (sequence_expression . (identifier) @reference.renders (#match? @reference.renders "^[A-Z]")))

