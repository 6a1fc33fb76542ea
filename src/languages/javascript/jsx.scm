; A lower-case tag is an HTML element, not a name in scope.
(jsx_opening_element name: (_) @reference.renders (#match? @reference.renders "^[A-Z]|\\."))
(jsx_self_closing_element name: (_) @reference.renders (#match? @reference.renders "^[A-Z]|\\."))
(jsx_closing_element name: (member_expression) @expr.unknown)
(jsx_expression (identifier) @reference)
; An attribute of a component gives a member of its props.
(jsx_opening_element
  name: (_) @owner
  (jsx_attribute . (property_identifier) @name (jsx_expression (_) @value)?) @key
  (#match? @owner "^[A-Z]|\\.")
  (#set! props "props"))
(jsx_self_closing_element
  name: (_) @owner
  (jsx_attribute . (property_identifier) @name (jsx_expression (_) @value)?) @key
  (#match? @owner "^[A-Z]|\\.")
  (#set! props "props"))
