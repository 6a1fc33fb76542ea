[(line_comment) (block_comment)] @comment
(source_file [(string_literal) (prefixed_string_literal)] @comment)
(module_definition (block [(string_literal) (prefixed_string_literal)] @comment))

; Modules

(module_definition name: (_) @name (block)? @body) @definition.module
[(using_statement) (import_statement)] @expand.imports
(export_statement [(identifier) (macro_identifier)] @name @export)
(call_expression
  . (identifier) @_include
  (argument_list . (string_literal) @source .)
  (#eq? @_include "include")
  (#set! glob)
  (#set! source "/")
  (#set! flags "Transparent")) @import

; Definitions. A signature is written like a call, so these come before the calls.

[(function_definition) (macro_definition)] @expand.method
(assignment . [(call_expression) (where_expression) (typed_expression . (call_expression))]) @expand.method
[(struct_definition) (abstract_definition) (primitive_definition)] @expand.type
((macrocall_expression . (macro_identifier) @_macro) @expand.enumeration (#eq? @_macro "@enum"))
(macrocall_expression (macro_argument_list . [(function_definition) (struct_definition) (assignment)] @value .)) @wrapper
(const_statement (assignment . (identifier) @name (_) @value .)) @definition.constant
(macrocall_expression
  . (macro_identifier) @_macro
  (macro_argument_list . (string_literal) @name)
  (#any-of? @_macro "@testset" "@testitem")
  (#set! anonymous)
  (#set! flags "Test")) @definition.function

; Variables

(block (assignment . (identifier) @name (_) @value .) @definition.variable (#not-eq? @name "_"))
(source_file (assignment . (identifier) @name (_) @value .) @definition.variable)
(let_statement (assignment . (identifier) @name (_) @value .) @binding)
(local_statement (assignment . (identifier) @name (_) @value .) @binding)
(block (assignment . (typed_expression . (identifier) @name (_) @type)) @binding)
(assignment . [(open_tuple (identifier) @name) (tuple_expression (identifier) @name)]) @binding
((for_binding . (identifier) @name) @binding (#set! early))
((for_binding . (tuple_expression (identifier) @name)) @binding (#set! early))
(catch_clause . (identifier) @name @binding)
[(let_statement) (for_statement) (while_statement) (comprehension_expression) (generator)] @scope
(if_statement (block) @branch)
[(elseif_clause) (else_clause) (catch_clause)] @branch
[(arrow_function_expression) (do_clause)] @expand.lambda
(return_statement (_) @value) @return

; Calls. Keywords do not count as arguments, and a splat or a block leaves their number open.

(call_expression . (parametrized_type_expression)) @expand.construction
(argument_list (assignment) @ignore)
(argument_list ";" (_) @ignore)
(call_expression . (_) @reference.calls (argument_list [(splat_expression) (generator)] @_open (#not-match? @_open "^k\\w*\\.\\.\\.$"))) @expr.unknown
(call_expression (do_clause)) @expand.blockCall
(call_expression . (_) @value (argument_list) @items) @expr.call
(broadcast_call_expression . (_) @value (argument_list) @items) @expr.call
(binary_expression (operator) @_pipe . [(identifier) (field_expression)] @reference.calls (#eq? @_pipe "|>"))
(macro_identifier) @reference.calls
(field_expression value: (_) @value (_) @name .) @expr.member
(parametrized_type_expression . (_) @value) @expr.same
(curly_expression (identifier) @reference)
(typed_expression . (_) @value (_) @type) @expr.cast
(parenthesized_expression . (_) @value .) @expr.same
((string_literal) @expr.literal (#set! type "String"))
