; Typedefs that must win over the general pattern. A type without a name takes that of its typedef.

(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct . declarator: (type_identifier) @name)
(type_definition type: (enum_specifier !name body: (_) @body) @definition.enum . declarator: (type_identifier) @name (#set! flags "Transparent"))

; A typedef that repeats its tag adds nothing to a type with a body, and stands in for one without.

(type_definition
  type: [(struct_specifier name: (_) @_tag body: (_)) (union_specifier name: (_) @_tag body: (_)) (enum_specifier name: (_) @_tag body: (_))]
  declarator: (type_identifier) @name @binding
  (#eq? @_tag @name)
  (#set! assigns))
(type_definition
  type: [(struct_specifier name: (_) @_tag) (union_specifier name: (_) @_tag) (enum_specifier name: (_) @_tag)]
  declarator: (type_identifier) @name
  (#eq? @_tag @name)
  (#set! flags "Declaration")) @definition.type

; The members of a type that has no name at all belong to the variable or field of that type.

(declaration type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct (#set! name "(unnamed)") (#set! anonymous))
(field_declaration type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct declarator: (_) (#set! name "(unnamed)") (#set! anonymous))
