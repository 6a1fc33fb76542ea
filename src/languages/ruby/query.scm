; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

(comment) @comment

; Classes and modules may be reopened. A module is a type that others mix in.

(class name: (_) @name body: (_)? @body (#set! flags "Open") (#set! refine "type")) @definition.class @_site
(module name: (_) @name body: (_)? @body (#set! flags "Open") (#set! shownAs "module") (#set! refine "type")) @definition.trait @_site
(superclass [(constant) (scope_resolution)] @extends)
(assignment
  left: (constant) @name
  right: (_ receiver: (constant) @_maker method: (identifier) @_new arguments: (_ . [(constant) (scope_resolution)] @type)? block: (_)? @body) @expr.unknown
  (#any-of? @_maker "Class" "Struct" "Data")
  (#any-of? @_new "new" "define")
  (#set! refine "type")) @definition.class @_site
(singleton_class value: (_) @_object (#set! refine "singleton")) @_site

(method name: (_) @name body: (_)? @body (#set! refine "method")) @definition.function @_site
(_ object: (self) name: (_) @name body: (_)? @body (#set! flags "Static") (#set! refine "method")) @definition.function @_site
(_ object: (constant) @owner name: (_) @name body: (_)? @body (#set! flags "Static") (#set! refine "method")) @definition.function @_site
(singleton_method object: [(identifier) (instance_variable) (call)] name: (_) @name body: (_)? @body (#set! anonymous) (#set! refine "method")) @definition.function @_site
(alias name: (_) @_new alias: (_) @_old (#set! refine "alias")) @_site

(assignment left: (constant) @name right: (_) @value) @definition.constant
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value (#set! hoist)) @definition.field
(operator_assignment left: [(instance_variable) (class_variable)] @name "||=" right: (_) @value (#set! hoist)) @definition.field

; Variables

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
(assignment left: (identifier) @name @expr.unknown right: (_) @value (#set! refine "variable")) @binding @_site
(assignment left: (left_assignment_list) @name right: (_) @value) @binding
(operator_assignment left: (identifier) @name "||=" right: (_) @value) @branch @binding
(for pattern: (_) @name) @binding
(for value: (_ (_) @value) (#set! calls "each")) @implicit
(rescue exceptions: (_) @type variable: (_ (identifier) @name) body: (_) @within) @binding
(exception_variable (identifier) @name) @binding
(return (_ . (_) @value .)) @return @expr.same
(return (_ (_) (_))) @return @expr.unknown
(return) @expr.nothing

; Expressions

(self) @expr.self
((super) @_site (#set! refine "super"))
(assignment left: (_ object: (_) @value "[" @name) @expr.call (#set! name "[]="))
; Imports, declarations and tests are calls too, which `refine` tells by their names.
(call receiver: (_)? @value method: (_) @name arguments: (_)? @items block: (_)? @_block (#set! refine "call")) @_site
(_ "." . (argument_list) @items (#set! refine "invocation")) @_site
(_ "-" operand: (_) @value (#set! calls "-@")) @implicit
(element_reference object: (_) @value "[" @name (#set! name "[]")) @expr.call
(scope_resolution scope: (_) @value name: (constant) @name) @expr.member
(scope_resolution !scope name: (constant) @name (#set! source "")) @expr.member
([(instance_variable) (class_variable)] @name @expr.member)

[
  (method_parameters (identifier) @expr.unknown)
  (block_parameters (identifier) @expr.unknown)
  (lambda_parameters (identifier) @expr.unknown)
  (destructured_parameter (identifier) @expr.unknown)
  (optional_parameter name: (_) @expr.unknown)
  (keyword_parameter name: (_) @expr.unknown)
  (splat_parameter name: (_) @expr.unknown)
  (hash_splat_parameter name: (_) @expr.unknown)
  (block_parameter name: (_) @expr.unknown)
  (operator_assignment left: (identifier) @expr.unknown)
  (left_assignment_list (identifier) @expr.unknown)
  (destructured_left_assignment (identifier) @expr.unknown)
  (rest_assignment (identifier) @expr.unknown)
  (exception_variable (identifier) @expr.unknown)
  (for pattern: (identifier) @expr.unknown)
  (in_clause pattern: (identifier) @expr.unknown)
  (array_pattern (identifier) @expr.unknown)
  (as_pattern name: (_) @expr.unknown)
  (keyword_pattern value: (identifier) @expr.unknown)
]
; Any other name is used, where those above are declared.
((identifier) @_site (#set! refine "name"))
(array (constant) @reference)
(pattern (constant) @reference)
(exceptions (constant) @reference)
(interpolation (constant) @reference)
(conditional (constant) @reference)
(splat_argument (constant) @reference)
(element_reference (constant) @reference)
(pair (constant) @reference .)

(assignment (_) @value .) @expr.same
(_ "||=") @expr.either @items
((binary) @_site (#set! refine "binary"))
(_ "?" consequence: (_) @item alternative: (_) @item) @expr.either
(if consequence: (_) @item alternative: (_)? @item) @expr.either
(elsif consequence: (_) @item alternative: (_)? @item) @expr.either
(if_modifier body: (_) @value) @expr.same
(unless_modifier body: (_) @value) @expr.same
(exceptions) @expr.either @items
([(string) (heredoc_beginning)] @expr.literal (#set! type "String"))
[(body_statement) (then) (else) (begin) (parenthesized_statements)] @expr.same @items
