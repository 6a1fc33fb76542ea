; A parent is left open, as `(_ …)`, where its place or children already tell what it is: naming it compiles slower.

[(line_comment) (block_comment)] @comment
(attribute_item) @attribute
((attribute arguments: (_) @expand.attribute) (#match? @expand.attribute "=|custom"))
(type_arguments (lifetime) @ignore)
(trait_bounds [(lifetime) (removed_trait_bound)] @ignore)
(ordered_field_declaration_list (visibility_modifier) @ignore)

; Modules

((attribute_item (_ (identifier) @_path value: (string_literal) @source))
  .
  (attribute_item)*
  .
  (mod_item name: (_) @alias !body) @import
  (#eq? @_path "path")
  (#set! source "path "))
(mod_item name: (_) @source @alias !body (#set! source "mod ")) @import
(mod_item name: (_) @name body: (_) @body) @definition.module
(extern_crate_declaration name: (_) @source @alias !alias) @import
(extern_crate_declaration name: (_) @source alias: (_) @alias) @import

(use_declaration (visibility_modifier)) @group
(use_declaration . argument: (_) (#set! flags "Private")) @group
(scoped_use_list path: (_) @path) @group
(use_declaration argument: [(identifier) (scoped_identifier)] @path @import)
(use_list [(identifier) (scoped_identifier) (self)] @path @import)
(use_as_clause path: (_) @path alias: (_) @alias) @import
(use_wildcard (_)? @path (#set! glob)) @import

; Items

(function_item name: (identifier) @name return_type: (_)? @type body: (_) @body (#set! rebinds)) @definition.function
(function_signature_item name: (_) @name return_type: (_)? @type) @definition.function
(macro_definition) @expand.macroDefinition
(struct_item name: (_) @name body: (ordered_field_declaration_list) @value) @definition.struct
(struct_item name: (_) @name body: (_)? @body) @definition.struct
(union_item name: (_) @name body: (_) @body) @definition.struct
(enum_item name: (_) @name body: (_) @body) @definition.enum
(enum_variant name: (_) @name body: (ordered_field_declaration_list)? @type) @definition.variant
(field_declaration name: (_) @name type: (_) @type) @definition.field
(trait_item name: (_) @name body: (_) @body) @definition.trait
(trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type) (function_type)] @extends))
; A method that takes `Pin<&mut Self>` is found on the pinned type first, so these add nothing to `Pin`.
(impl_item
  type: (_ type: (_) @_pin type_arguments: (_ . (type_identifier) .))
  body: (_) @body
  (#eq? @_pin "Pin")
  (#set! name "Pin")
  (#set! anonymous)) @definition.extension
(impl_item type: (_) @owner body: (_) @body) @definition.extension
(impl_item trait: (_) @implements)
; The prelude's iterator takes its item as a type argument.
(impl_item
  trait: (type_identifier) @expr.generic
  body: (_ (type_item name: (_) @_item type: (_) @item))
  (#any-of? @expr.generic "Iterator" "IntoIterator")
  (#eq? @_item "Item")
  (#set! type "Iterator"))
(type_item name: (_) @name type: (_) @value) @definition.type
(associated_type name: (_) @name bounds: (_)? @value) @definition.type
(const_item name: (_) @name type: (_) @type value: (_)? @value (#set! symbol)) @definition.constant
(static_item name: (_) @name type: (_) @type value: (_)? @value (#set! symbol)) @definition.variable

(type_parameter name: (_) @name bounds: (_)? @type) @typeParameter
(where_predicate left: (type_identifier) @name bounds: (_) @type) @bound
((self_parameter) @parameter (#set! receiver))
(parameter pattern: (self) type: (_) @type (#set! receiver)) @parameter
(parameter pattern: [(_pattern) "_"] @name type: (_) @type) @parameter
(closure_parameters [(_pattern) "_"] @name @parameter)
(closure_expression return_type: (_)? @type body: (_) @value) @expr.lambda

; Variables

(block) @scope @expr.same @items
(let_declaration
  pattern: (_) @name
  type: (generic_type) @_list
  value: (_ function: (_ value: (_) @value field: (_) @_collect) arguments: (_))
  (#eq? @_list "Vec<_>")
  (#eq? @_collect "collect")
  (#set! via "to_vec()")
  (#set! after)) @binding
(let_declaration pattern: _ @name type: (_)? @type value: (_)? @value (#set! infers) (#set! after)) @binding
(if_expression condition: (_ pattern: (_) @name value: (_) @value) @binding consequence: (_) @within)
(while_expression condition: (_ pattern: (_) @name value: (_) @value) @binding body: (_) @within)
[(if_expression condition: (let_chain)) (while_expression condition: (let_chain))] @scope
(let_condition pattern: (_) @name value: (_) @value) @binding
(for_expression pattern: (_) @name value: (_) @value body: (_) @within (#set! via "Item")) @binding
(match_expression value: (_) @value body: (_ (_ pattern: (_ . (_) @name)) @scope @binding))
; In `matches!`, only the pattern and its guard are in the file.
(match_expression value: (_) @value body: (_ (_ pattern: (_ . (_) @name condition: (_)) @scope @binding)))

(tuple_struct_pattern type: (identifier) @_wrapper (_) @value (#any-of? @_wrapper "Some" "Ok") (#set! via "_value")) @pattern.same
(tuple_struct_pattern type: (identifier) @_wrapper (_) @value (#eq? @_wrapper "Err") (#set! via "_error")) @pattern.same
(tuple_struct_pattern type: (scoped_identifier) @_wrapper (_) @value (#eq? @_wrapper "Poll::Ready") (#set! via "_value")) @pattern.same
(tuple_struct_pattern type: (_) @type) @pattern.tuple @items
(struct_pattern type: (_) @type) @pattern.record @items
(field_pattern name: (_) @name pattern: (_) @value) @pattern.field
(field_pattern name: (shorthand_field_identifier) @name @value) @pattern.field
[(tuple_pattern) (slice_pattern)] @pattern.tuple @items
(captured_pattern (remaining_field_pattern)) @pattern.unknown @items
[(reference_pattern) (ref_pattern) (mut_pattern) (captured_pattern)] @pattern.same @items
(or_pattern) @pattern.unknown @items

; Types

(generic_type type: (_) @type type_arguments: (_) @items (#set! typeArguments)) @expr.generic
(generic_type_with_turbofish type: (_) @type type_arguments: (_) @items (#set! typeArguments)) @expr.generic
(scoped_type_identifier path: (_) @value name: (_) @name (#set! path)) @expr.member
(scoped_identifier !path name: (_) @value) @expr.same
(reference_type type: (_) @value) @expr.same
(parameter type: (metavariable) @expr.unknown)
(pointer_type type: (_) @item (#set! type "_Pointer")) @expr.generic
[(dynamic_type) (abstract_type) (type_binding) (higher_ranked_trait_bound) (bracketed_type)] @expr.same @items
(qualified_type) @expr.all @items
(array_type element: (_) @item (#set! type "Vec")) @expr.generic
[(tuple_type) (ordered_field_declaration_list)] @expr.tuple @items
(trait_bounds . [(lifetime) (removed_trait_bound)] .) @expr.unknown
[(trait_bounds) (bounded_type)] @expr.all @items
(function_type parameters: (_) @items return_type: (_)? @type) @expr.signature

; Expressions

(call_expression
  function: (_ function: (_ value: (_) @value field: (_) @_collect) @reference.calls type_arguments: (_) @_list)
  (#eq? @_list "<Vec<_>>")
  (#eq? @_collect "collect")
  (#set! via "to_vec()")) @expr.same
; `Default::default()` is that of the type which is written beside it.
(struct_expression
  name: (_) @value
  body: (_ (base_field_initializer (_ function: (scoped_identifier name: (_) @name) @expr.member)))
  (#eq? @expr.member "Default::default")
  (#set! path))
(let_declaration
  type: (_) @value
  value: (_ function: (scoped_identifier name: (_) @name) @expr.member)
  (#eq? @expr.member "Default::default")
  (#set! path))
(call_expression function: (_) @value arguments: (_) @items) @expr.call
(generic_function function: (_) @value type_arguments: (_) @items (#set! typeArguments)) @expr.generic
(field_expression value: (_) @value field: (_) @name) @expr.member
(struct_expression name: (_) @type) @expr.new
(field_initializer value: (identifier) @reference)
(shorthand_field_initializer (identifier) @reference)
[
  (unary_expression (identifier) @reference)
  (reference_expression (identifier) @reference)
  (range_expression (identifier) @reference)
  (tuple_expression (identifier) @reference)
  (array_expression (identifier) @reference)
  (assignment_expression (identifier) @reference)
  (return_expression (identifier) @reference)
  (if_expression (identifier) @reference)
  (array_type (identifier) @reference)
  (block (identifier) @reference)
  (match_arm (identifier) @reference)
]
(macro_rule) @expand.macroRule
(macro_invocation) @expand.macroCall
(scoped_identifier path: (_) @value name: (_) @name (#set! path)) @expr.member
(reference_expression value: (_) @value) @expr.same
(unary_expression "*" (_) @value (#set! via "_pointee|")) @expr.same
[(parenthesized_expression) (unsafe_block) (else_clause)] @expr.same @items
(try_expression (_) @value (#set! via "_value")) @expr.same
(await_expression (_) @value (#set! via "Output|")) @expr.same
(index_expression . (_) @value (range_expression)) @expr.same
(index_expression . (_) @value (#set! via "_index|Output")) @expr.same
(type_cast_expression value: (_) @value type: (_) @type) @expr.cast
(if_expression consequence: (_) @item alternative: (_) @item) @expr.first
(match_expression body: (_) @items) @expr.first
(match_arm value: (_) @value) @expr.same
(tuple_expression) @expr.tuple @items
((array_expression) @expr.literal @items (#set! type "Vec"))
([(string_literal) (raw_string_literal)] @expr.literal (#match? @expr.literal "^r?#*\"") (#set! type "str"))
((boolean_literal) @expr.literal (#set! type "bool"))

; Implicit calls, which also read their operands

(binary_expression left: (_) @value operator: _ @name right: (_) @item) @expr.implicit
(compound_assignment_expr left: (_) @value operator: _ @name right: (_) @item) @implicit
(unary_expression "-" (_) @value (#set! calls "neg")) @implicit
(assignment_expression left: (index_expression . (_) @value (_) @item) @implicit (#set! calls "index_mut"))
(reference_expression (mutable_specifier) (index_expression . (_) @value (_) @item) @implicit (#set! calls "index_mut"))
(index_expression . (_) @value (_) @item (#set! calls "index")) @implicit
(for_expression value: (_) @value @implicit (#set! calls "into_iter, next"))
