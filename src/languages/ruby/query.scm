(comment) @comment
(call
  !receiver
  method: (identifier) @_method
  arguments: (argument_list . (string . (string_content) .) @source)
  (#any-of? @_method "require" "require_dependency" "load")
  (#set! glob)) @import
(call
  !receiver
  method: (identifier) @_method
  arguments: (argument_list . (string . (string_content) .) @source)
  (#eq? @_method "require_relative")
  (#set! source "./")
  (#set! glob)) @import
(call
  method: (identifier) @_method
  arguments: (argument_list (simple_symbol) . (string . (string_content) .) @source)
  (#eq? @_method "autoload")
  (#set! bindsNothing)) @import

; Classes and modules may be reopened. A module is a type that others mix in.

(class name: (_) @name body: (_)? @body (#set! flags "Open") (#set! refine "type")) @definition.class @_site
(module name: (_) @name body: (_)? @body (#set! flags "Open") (#set! shownAs "module") (#set! refine "type")) @definition.trait @_site
(superclass [(constant) (scope_resolution)] @extends)
(assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker method: (identifier) @_new arguments: (argument_list . [(constant) (scope_resolution)] @type)? block: (_)? @body) @expr.unknown
  (#any-of? @_maker "Class" "Struct" "Data")
  (#any-of? @_new "new" "define")
  (#set! refine "type")) @definition.class @_site
((singleton_class) @_site (#set! refine "singleton"))

(method name: (_) @name body: (_)? @body (#set! refine "method")) @definition.function @_site
(singleton_method object: (self) name: (_) @name body: (_)? @body (#set! flags "Static") (#set! refine "method")) @definition.function @_site
(singleton_method object: (constant) @owner name: (_) @name body: (_)? @body (#set! flags "Static") (#set! refine "method")) @definition.function @_site
(singleton_method object: [(identifier) (instance_variable) (call)] name: (_) @name body: (_)? @body (#set! anonymous) (#set! refine "method")) @definition.function @_site
(alias name: (_) @_new alias: (_) @_old (#set! refine "alias")) @_site
; Calls that declare methods, mix modules in or name callbacks.
(call
  !receiver
  method: (identifier) @_macro
  arguments: (argument_list) @_arguments
  (#match? @_macro "^(attr(_reader|_writer|_accessor)?|[cm]attr_\\w+|alias_method|define_(singleton_)?method|delegate|def_delegators?|scope|belongs_to|has_(one|many|and_belongs_to_many)|validate|helper_method|((prepend|append)_)?(before|after|around)_\\w+)$")
  (#set! refine "macro")) @_site
(call
  !receiver
  method: (identifier) @_macro
  arguments: (argument_list [(constant) (scope_resolution)] @_site)
  (#any-of? @_macro "include" "prepend" "extend")
  (#set! refine "mixin"))
(call
  method: (identifier) @_test
  arguments: (argument_list . (string) @name)
  block: (_) @body
  (#any-of? @_test "it" "test" "should" "specify" "scenario")
  (#set! anonymous)
  (#set! flags "Test")) @definition.function
(call
  !receiver
  method: (identifier) @_task
  arguments: (argument_list . [(simple_symbol) @name (string) @name (pair key: (_) @name)])
  block: (_) @body
  (#eq? @_task "task")
  (#set! anonymous)
  (#set! prefix "task ")) @definition.function

(assignment left: (constant) @name right: (_) @value) @definition.constant
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value (#set! hoist)) @definition.field
(operator_assignment left: [(instance_variable) (class_variable)] @name "||=" right: (_) @value (#set! hoist)) @definition.field

; Variables

(call
  receiver: (_) @value
  method: (identifier) @_method
  block: (_ parameters: (block_parameters . (identifier) @name @binding))
  (#any-of? @_method "each" "each_with_index" "map" "flat_map" "select" "reject" "find" "any?" "all?" "sum" "sort_by")
  (#set! via "_element"))
(call
  receiver: (_) @value
  method: (identifier) @_method
  block: (_ parameters: (block_parameters . (identifier) @name @binding))
  (#any-of? @_method "tap" "then"))
(method_parameters (identifier) @name @parameter @_site (#set! refine "parameter"))
(optional_parameter name: (_) @name (#set! optional) (#set! refine "parameter")) @parameter @_site
(keyword_parameter name: (_) @name (#set! optional) (#set! refine "parameter")) @parameter @_site
(block_parameters (identifier) @name @parameter)
(lambda_parameters (identifier) @name @parameter)
(destructured_parameter (identifier) @name @parameter)
(in_clause pattern: (_) @name) @binding
(match_pattern pattern: (_) @name) @binding
(test_pattern pattern: (_) @name) @binding
(splat_parameter name: (_) @name (#set! rest)) @parameter
(hash_splat_parameter name: (_) @name (#set! rest)) @parameter
(block_parameter name: (_) @name (#set! optional)) @parameter
([(block) (do_block)] @expr.lambda @_site (#set! refine "block"))
(lambda) @expr.lambda

[(then) (else) (do) (rescue) (if_modifier) (unless_modifier) (while_modifier) (until_modifier) (rescue_modifier)] @branch
(assignment left: [(identifier) (left_assignment_list)] @name right: (_) @value) @binding
(operator_assignment left: (identifier) @name "||=" right: (_) @value) @branch @binding
(for pattern: (_) @name) @binding
(rescue exceptions: (_) @type variable: (exception_variable (identifier) @name) body: (_) @within) @binding
(exception_variable (identifier) @name) @binding
(return (argument_list . (_) @value .)) @return @expr.same
(return (argument_list (_) (_))) @return @expr.unknown
(return) @expr.nothing

; Expressions

(self) @expr.self
(call receiver: (self) method: (identifier) @value (#eq? @value "class") (#set! asValue)) @expr.same
(call !receiver method: (identifier) @type @expr.self arguments: (_) @items (#eq? @type "new")) @expr.new
(call receiver: (_) @type method: (identifier) @_new arguments: (_)? @items (#eq? @_new "new")) @expr.new
(call receiver: (_) @value method: (identifier) @_same !arguments (#any-of? @_same "freeze" "tap")) @expr.same
(call !receiver method: (identifier) @_raise arguments: (argument_list . [(constant) (scope_resolution)] @type @reference.instantiates) (#any-of? @_raise "raise" "fail")) @expr.nothing
((super) @_site (#set! refine "super"))
(call method: (super) @value) @expr.same
(assignment left: (call receiver: (_) @value method: (identifier) @name) @_site (#set! refine "setter"))
(assignment left: (element_reference object: (_) @value "[" @name) @expr.call (#set! name "[]="))
(call receiver: (_) @value method: [(identifier) (constant) (operator)] @name arguments: (_)? @items) @expr.call
(call !receiver method: [(identifier) (constant)] @name arguments: (_)? @items) @expr.call
(element_reference object: (_) @value "[" @name (#set! name "[]")) @expr.call
(scope_resolution scope: (_) @value name: (constant) @name) @expr.member
(scope_resolution !scope name: (constant) @name (#set! source "")) @expr.member
([(instance_variable) (class_variable)] @name @expr.member)

; A bare name is a local variable, or else a call.
([
  (program (identifier) @name @expr.call)
  (body_statement (identifier) @name @expr.call)
  (block_body (identifier) @name @expr.call)
  (then (identifier) @name @expr.call)
  (else (identifier) @name @expr.call)
  (do (identifier) @name @expr.call)
  (begin (identifier) @name @expr.call)
  (ensure (identifier) @name @expr.call)
  (parenthesized_statements (identifier) @name @expr.call)
  (interpolation (identifier) @name @expr.call)
  (argument_list (identifier) @name @expr.call)
  (array (identifier) @name @expr.call)
  (right_assignment_list (identifier) @name @expr.call)
  (splat_argument (identifier) @name @expr.call)
  (hash_splat_argument (identifier) @name @expr.call)
  (block_argument (identifier) @name @expr.call)
  (binary (identifier) @name @expr.call)
  (unary (identifier) @name @expr.call)
  (conditional (identifier) @name @expr.call)
  (if (identifier) @name @expr.call)
  (unless (identifier) @name @expr.call)
  (elsif (identifier) @name @expr.call)
  (while (identifier) @name @expr.call)
  (until (identifier) @name @expr.call)
  (case (identifier) @name @expr.call)
  (pattern (identifier) @name @expr.call)
  (if_modifier (identifier) @name @expr.call)
  (unless_modifier (identifier) @name @expr.call)
  (while_modifier (identifier) @name @expr.call)
  (until_modifier (identifier) @name @expr.call)
  (rescue_modifier (identifier) @name @expr.call)
  (element_reference (identifier) @name @expr.call)
  (range (identifier) @name @expr.call)
  (in (identifier) @name @expr.call)
  (call receiver: (identifier) @name @expr.call)
  (assignment right: (identifier) @name @expr.call)
  (operator_assignment right: (identifier) @name @expr.call)
  (pair value: (identifier) @name @expr.call)
  (method body: (identifier) @name @expr.call)
  (singleton_method body: (identifier) @name @expr.call)
  (optional_parameter value: (identifier) @name @expr.call)
  (keyword_parameter value: (identifier) @name @expr.call)
] (#set! unlessVariable))
(array (constant) @reference)
(binary (constant) @reference)
(pattern (constant) @reference)
(exceptions (constant) @reference)
(interpolation (constant) @reference)
(conditional (constant) @reference)
(splat_argument (constant) @reference)
(element_reference (constant) @reference)
(pair value: (constant) @reference)

(assignment right: (_) @value) @expr.same
(operator_assignment left: (_) @item "||=" right: (_) @item) @expr.either
(binary left: (_) @item ["||" "or"] right: (_) @item) @expr.either
(binary ["&&" "and"] right: (_) @value) @expr.same
(conditional consequence: (_) @item alternative: (_) @item) @expr.either
(if consequence: (_) @item alternative: (_)? @item) @expr.either
(elsif consequence: (_) @item alternative: (_)? @item) @expr.either
(if_modifier body: (_) @value) @expr.same
(unless_modifier body: (_) @value) @expr.same
(exceptions) @expr.either @items
([(string) (heredoc_beginning)] @expr.literal (#set! type "String"))
[(body_statement) (then) (else) (begin) (parenthesized_statements)] @expr.same @items
