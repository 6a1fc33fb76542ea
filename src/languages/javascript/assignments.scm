; What assignments define and export.

(assignment_expression left: (_ object: (this) property: (_) @name) right: (_) @value (#set! hoist)) @definition.field

; CommonJS

(assignment_expression left: (member_expression) @_target right: (_) @value (#eq? @_target "module.exports") (#set! alias "=")) @export
(assignment_expression
  left: (_ object: (_) @_exports property: (_) @alias)
  right: (_) @value
  (#any-of? @_exports "exports" "module.exports")) @export
(assignment_expression
  left: (_ object: (_) @_exports property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @value
  (#any-of? @_exports "exports" "module.exports")
  (#set! anonymous)) @definition.function
(assignment_expression
  left: (member_expression) @_target
  right: (function_expression name: (_) @name) @value @definition.function
  (#eq? @_target "module.exports")
  (#set! rebinds))
(assignment_expression
  left: (member_expression) @_target @name
  right: [(arrow_function) (function_expression !name)] @value @definition.function
  (#eq? @_target "module.exports")
  (#set! anonymous))
(member_expression object: (identifier) @_module property: (_) @value (#eq? @_module "module") (#eq? @value "exports")) @expr.same

; Constructor functions and prototypes

(function_declaration name: (_) @type parameters: (_) @parameter (#match? @type "^[A-Z]") (#set! receiver))
(assignment_expression
  left: (_ object: (_ object: (_) @owner property: (_) @_prototype) property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @value
  (#eq? @_prototype "prototype")) @definition.method
(assignment_expression
  left: (_ object: (_) @owner property: (_) @_prototype)
  right: (object) @body @expr.unknown
  (#eq? @_prototype "prototype")) @definition.extension
(call_expression
  function: (member_expression) @_assign
  arguments: (_ . (_ object: (_) @owner property: (_) @_prototype) . (object) @body @expr.unknown)
  (#eq? @_assign "Object.assign")
  (#eq? @_prototype "prototype")) @definition.extension
(call_expression
  function: [(identifier) (member_expression)] @_inherits
  arguments: (_ . (identifier) @owner . (_) @extends .)
  (#match? @_inherits "^(\\w+\\.)?inherits$")) @definition.extension
(function_declaration
  name: (_) @owner
  body: (_ (_ (assignment_expression left: (_ object: (this) property: (_) @name) right: (_) @value) @definition.field))
  (#match? @owner "^[A-Z]")
  (#set! symbol))
(program (_ (assignment_expression left: (_ object: (identifier) @owner property: (_) @name) right: (object) @value) @definition.field)
  (#not-any-of? @owner "module" "exports")
  (#not-eq? @name "prototype"))
