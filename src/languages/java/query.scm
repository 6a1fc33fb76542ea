[(line_comment) (block_comment)] @comment
(package_declaration [(identifier) (scoped_identifier)] @name) @namespace
(import_declaration [(identifier) (scoped_identifier)] @path (asterisk) (#set! source "") (#set! glob)) @import
(import_declaration (scoped_identifier) @path (#set! source "")) @import

; Types

(class_declaration name: (_) @name body: (_) @body) @definition.class
(record_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_constant name: (_) @name body: (_)? @body) @definition.variant
(object_creation_expression
  type: [(type_identifier) @name (scoped_type_identifier) @name (generic_type . (_) @name)] @type
  (class_body) @body @definition.class
  (#set! anonymous)
  (#set! prefix "new "))
(superclass (_) @extends)
(extends_interfaces (type_list (_) @extends))
(super_interfaces (type_list (_) @implements))
(type_parameter (type_identifier) @name (type_bound)? @type) @typeParameter

; Members

(method_declaration type: (_) @type name: (_) @name body: (_) @body) @definition.method
(method_declaration type: (_) @type name: (_) @name (#set! flags "Abstract")) @definition.method
(annotation_type_element_declaration type: (_) @type name: (_) @name) @definition.method
(constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @definition.method) (#set! shares))
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @definition.field))
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value)) @definition.field
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value)) @definition.constant

(formal_parameter type: (_) @type name: (_) @name) @parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @name) (#set! rest "_Array")) @parameter
(lambda_expression body: (_) @value) @expr.lambda
(lambda_expression parameters: (identifier) @name @parameter)
(inferred_parameters (_) @name @parameter)
(return_statement (_) @value) @return

; Variables

[(block) (for_statement) (catch_clause) (try_with_resources_statement) (switch_block) (switch_rule)] @scope
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value) @binding (#set! infers))
(resource type: (_) @type name: (_) @name value: (_) @value (#set! infers) (#set! calls "close")) @binding @implicit
(resource . [(identifier) (field_access)] @value . (#set! calls "close")) @implicit
(enhanced_for_statement value: (_) @value (#set! calls "iterator > hasNext, iterator > next")) @implicit
(enhanced_for_statement
  type: (_) @type
  name: (_) @name
  value: (_) @value
  body: (_) @within
  (#set! infers)
  (#set! via "_index|iterator() next()")) @binding
(catch_formal_parameter (catch_type) @type name: (_) @name) @binding
(instanceof_expression right: (_) @type name: (_) @name) @binding
(instanceof_expression right: (_) @reference (#set! isType))
(type_pattern . (_) @type (identifier) @name) @binding
(record_pattern . (_) @reference (#set! isType))
(record_pattern_component . (_) @type (identifier) @name) @binding

; Types and expressions

(generic_type . (_) @type (type_arguments) @items (#set! typeArguments)) @expr.generic
(scoped_type_identifier . (_) @value (type_identifier) @name . (#set! path)) @expr.member
(array_type element: (_) @item (#set! type "_Array")) @expr.generic
[(wildcard) (annotated_type) (parenthesized_expression)] @expr.same @items
(type_bound) @expr.all @items
(catch_type) @expr.either @items
(throws (_) @reference (#set! isType))
(marker_annotation name: (identifier) @reference (#set! isType))
(annotation name: (identifier) @reference (#set! isType))
(annotation name: (_) @type arguments: (_ (element_value_pair key: (_) @key)))

; Members that a string names, for a test runner or for reflection.
(annotation name: (identifier) @_name arguments: (_) @expand.namedMethods (#any-of? @_name "MethodSource" "EnabledIf" "DisabledIf"))
(method_invocation
  object: (class_literal (_) @value)
  name: (_) @_name
  arguments: (_ . (string_literal) @name @expr.member)
  (#any-of? @_name "getMethod" "getDeclaredMethod")
  (#set! path)
  (#set! method))
(method_invocation
  object: (class_literal (_) @value)
  name: (_) @_name
  arguments: (_ . (string_literal) @name @expr.member)
  (#any-of? @_name "getField" "getDeclaredField")
  (#set! path))

(method_invocation object: (_)? @value name: (_) @name arguments: (_) @items) @expr.call
(explicit_constructor_invocation constructor: (_) @value arguments: (_) @items) @expr.call
(object_creation_expression type: (_) @type arguments: (_) @items) @expr.new
(field_access object: (_) @type field: (this)) @expr.cast
(field_access object: (_) @value field: (_) @name) @expr.member
(method_reference . (_) @value (identifier) @name (#set! method)) @expr.member
(method_reference . (_) @reference "new" (#set! isType))
(array_access array: (_) @value (#set! via "_index")) @expr.same
(array_creation_expression type: (_) @item (#set! type "_Array")) @expr.literal
(cast_expression type: (_) @type value: (_) @value) @expr.cast
(class_literal (_) @item (#set! type "Class")) @expr.literal
(assignment_expression left: (_) @value right: (_) @reference) @expr.same
(ternary_expression consequence: (_) @item alternative: (_) @item) @expr.either
(binary_expression) @expand.binary
((string_literal) @expr.literal (#set! type "String"))
((decimal_integer_literal) @expr.literal (#not-match? @expr.literal "[lL]$") (#set! type "int"))
((decimal_integer_literal) @expr.literal (#set! type "long"))
((character_literal) @expr.literal (#set! type "char"))
([(true) (false)] @expr.literal (#set! type "boolean"))
