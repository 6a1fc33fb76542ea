(comment) @comment
(wild_attribute name: (attr_name (atom) @_name) (#eq? @_name "doc")) @comment
(wild_attribute name: (attr_name (atom) @_name) (#eq? @_name "moduledoc")) @doc

; A type is written like a call, so these come before the calls.

[(spec) (callback) (type_alias) (opaque) (nominal) (field_type)] @expand.types

; Modules

((module_attribute name: (_) @name) @definition.module (#set! openEnded))
(behaviour_attribute name: (atom) @source @implements @expr.module)
(import_attribute module: (_) @source funs: (fa fun: (_) @name) @import)
((pp_include file: (string) @source) @import (#set! glob))
((pp_include_lib file: (string) @source) @import (#set! glob))

; Definitions

(source_file) @expand.functions
(pp_define lhs: (macro_lhs name: (_) @name)) @definition.macro
(macro_lhs args: (var_args args: (_) @parameter))
((record_decl name: (_) @name) @definition.struct (#set! prefix "#"))
(record_decl fields: (record_field name: (_) @name) @definition.field)
(type_alias name: (type_name name: (_) @name)) @definition.type
(opaque name: (type_name name: (_) @name)) @definition.type
(nominal name: (type_name name: (_) @name)) @definition.type
((callback fun: (_) @name) @definition.function (#set! flags "Abstract Declaration"))
(callback fun: (_) . sigs: (type_sig args: (expr_args args: (_) @parameter)))

; Calls

(remote
  module: (remote_module module: (atom) @source)
  fun: (call expr: (atom) @name args: (_) @items) @expr.call
  (#set! source))
(remote module: (remote_module module: (_) @_module) fun: (call) @expr.unknown (#not-eq? @_module "?MODULE"))
(call expr: (atom) @name args: (_) @items) @expr.call
(call
  expr: (atom) @_starter
  args: (expr_args args: (_) @source . args: (atom) @name . args: (list) @items @expr.call)
  (#any-of? @_starter "apply" "spawn" "spawn_link" "spawn_monitor" "spawn_opt" "apply_after" "hibernate")
  (#set! source))
[(internal_fun) (external_fun)] @expand.fun
((macro_call_expr name: (_) @name args: (_) @items) @expr.call (#set! macro))
((macro_call_expr name: (_) @name !args) @expr.call (#set! macro) (#set! edge "references"))
((record_name) @reference (#set! isType))
((record_field_expr name: (_) @value field: (record_field_name name: (_) @name)) @expr.member (#set! path))

; An atom is data, and a variable is never a symbol.
(expr_args args: [(atom) (var)] @expr.unknown)
(macro_expr expr: [(atom) (var)] @expr.unknown)
(list exprs: (atom) @expr.unknown)

; The callback module in an application's resource file.
(tuple . expr: (atom) @_key . expr: (tuple . expr: (atom) @source @expr.module . expr: (list) .) (#eq? @_key "mod"))
(wild_attribute
  name: (attr_name (atom) @_name)
  value: (paren_expr (match_expr lhs: (atom) @name))
  (#eq? @_name "application")
  (#set! anonymous)) @definition.program
