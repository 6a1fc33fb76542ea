; What JavaScript and TypeScript have in common. Each adds its own patterns before these.
; Compiling analyses each named node that has children in a pattern, which takes milliseconds for the common ones. So
; those are written `_` under a cheaper parent, or are left to expand.ts.

(comment) @comment
(decorator) @attribute

[(statement_block) (for_statement) (switch_body) (catch_clause)] @scope

; Modules

(import_statement . source: (string) @source (#set! bindsNothing)) @import
(import_statement (import_clause (identifier) @alias @import (#set! name "default")) source: (string) @source)
(import_statement (import_clause (namespace_import (identifier) @alias) @import) source: (string) @source)
(import_statement (import_clause (named_imports)) source: (string) @source) @group
(import_specifier name: _ @name alias: _? @alias) @import

(export_statement
  (export_clause (export_specifier name: _ @name alias: _? @alias) @import)
  source: (string) @source
  (#set! flags "Exported ExportOnly"))
(export_statement (namespace_export (_) @alias) source: (string) @source (#set! flags "Exported ExportOnly")) @import
(export_statement "*" source: (string) @source (#set! glob) (#set! flags "Exported ExportOnly")) @import
(export_statement (export_clause (export_specifier name: _ @name alias: _? @alias) @export) !source)
(export_statement "default" declaration: (_) @value (#set! alias "default")) @export
(export_statement "default" value: (_) @value (#set! alias "default")) @export
(export_statement declaration: (_) @value (#set! flags "Exported")) @wrapper
(export_statement value: (_) @value) @wrapper
(lexical_declaration (variable_declarator) @value) @wrapper
(variable_declaration (variable_declarator) @value) @wrapper

(call_expression function: (_) @_require arguments: (_ . (string) @source) (#any-of? @_require "require" "import")) @expr.module
(variable_declarator
  name: (_) @name
  value: [(_ function: (identifier) @_require) (_ object: (_ function: (identifier) @_require))] @value
  (#eq? @_require "require")) @binding

; Functions

(function_declaration name: (_) @name body: (_) @body (#set! rebinds)) @definition.function
(generator_function_declaration name: (_) @name body: (_) @body (#set! rebinds)) @definition.function
(class_body (_ name: (_) @name body: (_) @body (#eq? @name "constructor") (#set! rebinds)) @definition.constructor)
(class_body (_ name: (_) @name body: (_) @body (#set! rebinds)) @definition.method)
(object (_ name: (_) @name body: (_) @body (#set! rebinds)) @definition.method)
(variable_declarator name: (identifier) @name value: (_ "=>" body: (_) @body) @value) @definition.function
(variable_declarator name: (identifier) @name value: [(function_expression) (generator_function)] @value (#set! rebinds)) @definition.function
(variable_declarator
  name: (identifier) @name
  value: (_ function: (_) @_hook arguments: (_ . (_ "=>" body: (_) @body) @value))
  (#match? @_hook "^(React\\.)?use(Callback|EffectEvent|DebouncedCallback|DebounceFn|ThrottleFn)$")) @definition.function
(pair key: [(property_identifier) (string)] @name value: (_ "=>" body: (_) @body) @value) @definition.method
(pair key: [(property_identifier) (string)] @name value: (function_expression body: (_) @body) @value (#set! rebinds)) @definition.method
(export_statement value: [(arrow_function) (function_expression !name)] @value @definition.function (#set! name "default") (#set! anonymous))

(export_statement value: (function_expression name: (_) @name) @value @definition.function (#set! rebinds))
(assignment_expression
  left: (_ object: (identifier) @owner property: (_) @name)
  right: [(arrow_function) (function_expression)] @value
  (#not-any-of? @owner "module" "exports")) @definition.method

(call_expression
  function: (_) @_test
  arguments: (_ . [(string) (template_string)] @name [(arrow_function) (function_expression)])
  (#match? @_test "^(test|it)(\\.(only|skip|concurrent))?$")
  (#set! anonymous)
  (#set! flags "Test")) @definition.function

(arrow_function) @expand.arrow
([(function_expression) (generator_function)] @expr.lambda (#set! rebinds))
(return_statement (_) @value) @return

; Classes

(class_declaration name: (_) @name body: (_) @body) @definition.class
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @definition.class
(export_statement value: (class !name body: (_) @body) @definition.class (#set! name "default") (#set! anonymous))
(class name: (_) @name body: (_) @body (#set! anonymous)) @definition.class
(class !name body: (_) @body (#set! name "class") (#set! anonymous)) @definition.class

; Variables

(variable_declarator name: [(object_pattern) (array_pattern)] @name value: (_) @value) @binding
(lexical_declaration "const" (variable_declarator name: (identifier) @name value: (_) @value) @definition.constant)
(variable_declaration (variable_declarator name: (identifier) @name value: (_)? @value (#set! unset) (#set! functionWide)) @definition.variable)
(variable_declarator name: (identifier) @name value: (_)? @value (#set! unset)) @definition.variable
(assignment_expression left: (identifier) @name right: (_) @value (#set! assigns)) @binding
(for_in_statement) @expand.loop
; A function expression's own name is seen only inside it.
(arguments (_ name: (identifier) @name @binding parameters: (_)))
(variable_declarator name: (_) @_outer value: (_ name: (identifier) @name @binding parameters: (_)) (#not-eq? @_outer @name))
(catch_clause parameter: (_) @name @binding)

(object_pattern) @pattern.record @items
(array_pattern . (_)) @pattern.tuple @items
(pair_pattern key: (_) @name value: (_) @value) @pattern.field
(object_assignment_pattern left: (_) @name @value) @pattern.field
(assignment_pattern left: (_) @value) @pattern.same
(rest_pattern) @pattern.unknown @items

; Expressions

(call_expression function: (_) @value arguments: (arguments)? @items) @expr.call
(new_expression constructor: (_) @type arguments: (_)? @items) @expr.new
(member_expression object: (_) @value property: (_) @name) @expr.member
; Members that a string names: `cart["total"]` and `spyOn(cart, "total")`.
(subscript_expression object: (_) @value index: (string) @name @expr.member)
(call_expression
  function: (_) @_spy
  arguments: (_ . (_) @value . (string) @name @expr.member)
  (#match? @_spy "(^|\\.)spyOn$|^(sinon|sandbox)\\.(stub|spy)$|\\bmock\\.method$"))
(subscript_expression object: (_) @value (#set! via "_index")) @expr.same
(array (spread_element) @expr.same @items (#set! via "_index"))
[(parenthesized_expression) (assignment_expression) (spread_element)] @expr.same @items
((await_expression) @expr.same @items (#set! via "_awaited|"))
[(if_statement) (ternary_expression)] @expand.conditional
(binary_expression) @expand.binary
(object) @expr.record @items
(pair key: [(property_identifier) (string)] @name value: (_) @value) @expr.entry
((array) @expr.literal @items (#set! type "Array"))
([(string) (template_string)] @expr.literal (#set! type "String"))
((regex) @expr.literal (#set! type "RegExp"))
(decorator [(identifier) (member_expression)] @reference.calls)
