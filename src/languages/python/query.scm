; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

(comment) @comment
(decorated_definition definition: (_) @value) @wrapper
(decorator [(identifier) (attribute)] @reference.calls)
(block) @branch
(block . (expression_statement . (string) @doc .))
(module . (expression_statement . (string) @doc .))

; Imports

(import_statement name: (dotted_name) @source @import (#set! bindsHead))
(import_statement name: (_ name: (_) @source alias: (_) @alias) @import)
(import_from_statement) @expand.importedNames
((wildcard_import) @import (#set! glob))

; Definitions

(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition superclasses: (_ [(identifier) (attribute) (subscript)] @extends))
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @definition.function
(assignment left: (identifier) @name right: (lambda) @value) @definition.function
(type_alias_statement left: (_ [(identifier) @name (generic_type (identifier) @name)]) right: (_) @value) @definition.type
(type_alias_statement left: (_ (generic_type (_ (type (identifier) @typeParameter)))))
(_ type_parameters: (type_parameter (type [(identifier) @name (constrained_type . (_) @name (_) @type)]) @typeParameter))
(lambda body: (_) @value) @expr.lambda
(return_statement (_) @value) @return
(yield) @return @expr.unknown

(parameters (identifier) @name @parameter)
(lambda_parameters (identifier) @name @parameter)
(typed_parameter . (identifier) @name type: (_) @type) @parameter
(default_parameter name: (_) @name value: (_) @value) @parameter
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @parameter
(typed_parameter (list_splat_pattern (_) @name) type: (_) @type (#set! rest "list")) @parameter
(parameters (list_splat_pattern (_) @name) @parameter (#set! rest "list"))
(lambda_parameters (list_splat_pattern (_) @name) @parameter (#set! rest "list"))
(dictionary_splat_pattern (_) @name (#set! rest "dict")) @parameter

; Variables

(assignment left: (identifier) @name type: (_ (_) @_alias) right: (_) @value (#match? @_alias "TypeAlias$")) @definition.type
(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @definition.variable
(assignment
  left: (_ object: (identifier) @_self attribute: (_) @name)
  type: (_)? @type
  right: (_)? @value
  (#eq? @_self "self")
  (#set! hoist)) @definition.field
(assignment left: [(pattern_list) (tuple_pattern) (list_pattern)] @name right: (_) @value) @binding
(named_expression name: (_) @name value: (_) @value) @binding @expr.same
(for_statement left: (_) @name right: (_) @value (#set! via "_element|__iter__() _element")) @branch @binding
([(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope)
(for_in_clause left: (_) @name right: (_) @value (#set! via "_element|__iter__() _element") (#set! early)) @binding
(with_item value: (_ . (_) @value alias: (_) @name) (#set! via "__enter__()|__aenter__()|_element")) @binding
(except_clause value: (_ . (_) @type alias: (_) @name) (block) @within) @binding
(case_pattern (dotted_name . (identifier) @name .) @binding)
(keyword_pattern (dotted_name . (identifier) @name .) @binding)
(splat_pattern (identifier) @name @binding)
(as_pattern (case_pattern) (identifier) @name @binding)
(call
  function: (identifier) @_test
  arguments: (_ . (identifier) . [(identifier) (attribute)] .)
  (#eq? @_test "isinstance")) @expand.narrowing

[(pattern_list) (tuple_pattern) (list_pattern)] @pattern.tuple @items
(as_pattern_target (tuple) @pattern.tuple @items)

; Expressions

(attribute object: (_ function: (identifier) @_super) @expr.super (#eq? @_super "super"))
(call
  function: (_) @_cast
  arguments: (_ . (_) @type . (_) @value)
  (#match? @_cast "^(t\\.|typing\\.)?cast$")) @expr.cast
(assignment
  right: (_
    function: (_) @_variable
    arguments: (_ . (string) @name (_ name: (_) @_bound value: (_) @type (#eq? @_bound "bound"))?)) @expr.variable
  (#match? @_variable "^(t\\.|typing\\.)?TypeVar$"))
; Members and functions that a string names.
(call
  function: (identifier) @_get
  arguments: (_ . (_) @value . (string) @name .)
  (#eq? @_get "getattr")
  (#match? @name "^.\\w+.$")) @expr.member
(call
  function: (_) @_named
  arguments: (_ . (_) @value . (string) @name @expr.member)
  (#match? @_named "^(get|has|set|del)attr$|(^|\\.)(patch\\.object|monkeypatch\\.setattr|mocker\\.spy)$"))
(call
  function: (_) @_patch
  arguments: (_ . (string) @expand.dottedName)
  (#match? @_patch "^((unittest\\.)?mock(er)?\\.)?patch$|^monkeypatch\\.setattr$"))
([(assignment left: (identifier) @_all right: [(list) (tuple)] @expand.exportedNames)
  (augmented_assignment left: (identifier) @_all right: (list) @expand.exportedNames)]
  (#eq? @_all "__all__"))
(call function: (_) @value arguments: [(argument_list) @items (generator_expression) @item]) @expr.call
(attribute object: (_) @value attribute: (_) @name) @expr.member
(member_type . (_) @value (identifier) @name) @expr.member
(subscript value: (_) @value subscript: (slice)) @expr.same
(subscript value: (_) @value) @expr.generic @items
(generic_type . (_) @type (type_parameter) @items) @expr.generic
(keyword_argument value: (_) @value) @expr.same
(assignment right: (_) @value) @expr.same
(parenthesized_expression) @expr.same @items
(await (_) @value) @expr.same
(binary_operator left: (_) @item "|" right: (_) @item) @expr.either
(union_type) @expr.either @items
(boolean_operator left: (_) @item right: (_) @item) @expr.either
(conditional_expression . (_) @item (_) @item .) @expr.either
[(expression_list) (tuple)] @expr.tuple @items
((list) @expr.literal @items (#set! type "list"))
((list_comprehension body: (_) @item) @expr.literal (#set! type "list"))
([(set) (set_comprehension)] @expr.literal (#set! type "set"))
([(dictionary) (dictionary_comprehension)] @expr.literal (#set! type "dict"))
(type (string (string_content) @value @embed) @expr.same (#match? @value "[|\\[]"))
((string) @expr.literal (#set! type "str") (#set! quotesTypes))
(pair value: (identifier) @reference)
(list (identifier) @reference)
(comparison_operator (identifier) @reference)
(raise_statement (identifier) @reference)
(except_clause value: (identifier) @reference)

; A keyword gives a field its value, where the class has no `__init__` of its own.

(call function: (_) @_class arguments: (_ (keyword_argument . (_) @key)) (#match? @_class "(^|\\.)(_?[A-Z]\\w*|cls)$") (#set! memberwise)) @owner
(call function: (_) @_copy arguments: (_ . (identifier) @owner (keyword_argument . (_) @key)) (#match? @_copy "^(dataclasses\\.)?replace$"))
(class_pattern . (_) @type (_ (keyword_pattern . (_) @key.read)))

; Implicit calls

(_ "async" . "for" right: (_) @value @implicit (#set! calls "__aiter__ > __anext__"))
(_ "for" right: (_) @value @implicit (#set! calls "__iter__ > __next__"))
(list_splat (_) @value @implicit (#set! calls "__iter__ > __next__"))
(_ "async" (with_clause (_ value: [(as_pattern . (_) @value) (call) @value (identifier) @value (attribute) @value]) @implicit) (#set! calls "__aenter__, __aexit__"))
(with_item value: [(as_pattern . (_) @value) (call) @value (identifier) @value (attribute) @value] (#set! calls "__enter__, __exit__")) @implicit
(_ "await" [(identifier) (attribute)] @value (#set! calls "__await__")) @implicit
(assignment left: (subscript . (_) @value) @implicit (#set! calls "__setitem__"))
(augmented_assignment left: (subscript . (_) @value) @implicit (#set! calls "__getitem__, __setitem__"))
(_ "del" (_ value: (_) @value) @implicit (#set! calls "__delitem__"))
(subscript value: (_) @value (#set! calls "__getitem__")) @implicit
(binary_operator left: [(integer) (float)] operator: _ @name right: (_) @value (#set! prefix "reflected ")) @implicit
(binary_operator left: (_) @value "|" @name right: [(identifier) (attribute) (call)]) @implicit
(binary_operator left: (_) @value operator: _ @name right: (_) @item) @expr.implicit
(augmented_assignment left: (_) @value operator: _ @name) @implicit
(unary_operator operator: _ @name argument: [(identifier) (attribute)] @value (#set! prefix "unary ")) @implicit
(comparison_operator ["in" "not in"] . [(identifier) (attribute)] @value (#set! calls "__contains__")) @implicit
(comparison_operator . [(identifier) (attribute)] @value . ["<" "<=" ">" ">="] @name) @implicit
; A comparison with a literal, as most are, is rarely of a class that defines `__eq__`.
(comparison_operator . [(identifier) (attribute)] @value . ["==" "!="] @name . [(identifier) (attribute) (call)]) @implicit
(call
  function: (identifier) @name
  arguments: (_ . [(identifier) (attribute)] @value .)
  (#any-of? @name "len" "str" "repr" "iter" "next" "hash" "bool" "abs" "reversed" "int" "float" "bytes" "list")) @implicit
