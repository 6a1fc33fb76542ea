(comment) @comment

; Classes and generics are made by calls, so these come before the calls.

(binary_operator
  lhs: (identifier) @name
  operator: ["<-" "="]
  rhs: (call function: (_) @_maker) @body
  (#match? @_maker "^(R6::)?R6Class$|^(ggplot2::)?ggproto$")) @definition.class @expand.members
((call function: (_) @_maker) @expand.formal (#match? @_maker "^(methods::)?set(Class|RefClass|ClassUnion|Generic|Method|ReplaceMethod)$"))
(call
  function: (identifier) @_new
  arguments: (arguments . argument: (argument !name value: (string (_) @type)))
  (#eq? @_new "new")) @expr.new

(call
  function: (extract_operator lhs: (identifier) @owner rhs: (identifier) @_adder)
  arguments: (arguments
    argument: (argument name: (_) @name value: (function_definition body: (_) @body) @value) @definition.method)
  (#eq? @_adder "methods"))
(binary_operator
  lhs: (extract_operator lhs: (identifier) @owner rhs: (identifier) @name)
  operator: ["<-" "="]
  rhs: (function_definition body: (_) @body) @value
  (#not-any-of? @owner "self" "private")) @definition.function

; Imports

(call
  function: (identifier) @_load
  arguments: (arguments . argument: (argument value: (string) @source))
  (#any-of? @_load "source" "sys.source")
  (#set! glob)
  (#set! fileWide)) @import
(call
  function: (identifier) @_load
  arguments: (arguments . argument: (argument value: [(identifier) (string)] @source))
  (#any-of? @_load "library" "require")
  (#set! glob)
  (#set! fileWide)) @import
(namespace_operator lhs: (_) @source rhs: (_) @name) @expr.member

; Definitions

(binary_operator
  lhs: [(identifier) (string)] @name
  operator: ["<-" "="]
  rhs: (function_definition body: (_) @body) @value) @definition.function
; A call passes over a variable that holds no function.
(binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: [(float) (integer) (string) (true) (false)] @value (#set! neverCalled)) @definition.variable
(binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (_) @value) @definition.variable
(binary_operator lhs: (_) @value operator: "->" rhs: (identifier) @name) @definition.variable
((binary_operator lhs: (identifier) @name operator: "<<-" rhs: (_) @value) @binding (#set! assigns))
(for_statement variable: (_) @name) @binding @branch
(if_statement consequence: (_) @branch)
(if_statement alternative: (_) @branch)
(while_statement) @branch
((parameter name: (dots)) @parameter (#set! rest))
((parameter name: (identifier) @name) @parameter (#set! optional))
(function_definition body: (_) @value) @expr.lambda
(call function: (return) arguments: (arguments argument: (_) @value)) @return

(call
  function: (identifier) @_test
  arguments: (arguments . argument: (argument value: (string) @name))
  (#any-of? @_test "test_that" "it")
  (#set! anonymous)
  (#set! flags "Test")) @definition.function

; Expressions

(call function: (extract_operator lhs: (_) @type rhs: (identifier) @_new) (#eq? @_new "new")) @expr.new
(call function: (identifier) @_same arguments: (arguments argument: (_) @value) (#eq? @_same "invisible")) @expr.same
((binary_operator lhs: (call function: (identifier) @expr.path) operator: ["<-" "<<-" "="]) (#set! suffix "<-"))
(call function: (_) @value) @expr.call
(binary_operator operator: "special" @name @expr.call (#not-any-of? @name "%in%" "%%" "%>%" "%*%" "%/%"))
(extract_operator lhs: (_) @value rhs: (identifier) @name) @expr.member
(argument value: (identifier) @reference)
(braced_expression body: (_) @value . "}") @expr.same
(parenthesized_expression body: (_) @value) @expr.same
(if_statement consequence: (_) @item alternative: (_) @item) @expr.either
(null) @expr.nothing
