; A lower-case tag is an HTML element, not a name in scope.
(jsx_opening_element name: (_) @reference.renders (#match? @reference.renders "^[A-Z]|\\."))
(jsx_self_closing_element name: (_) @reference.renders (#match? @reference.renders "^[A-Z]|\\."))
(jsx_closing_element name: (member_expression) @expr.unknown)
(jsx_expression (identifier) @reference)
