(comment) @comment
(import_directive import_name: (_) @name @import . "as" . alias: (_) @alias source: (_) @source)
(import_directive import_name: (_) @name @import . ["," "}"] source: (_) @source)
(import_directive !import_name alias: (_) @alias source: (_) @source) @import
(import_directive source: (_) @source alias: (_) @alias) @import
(import_directive !import_name !alias source: (_) @source (#set! glob)) @import

; Types. Of several bases, the last is the most derived. Only the prelude has a type `_Element`.

(contract_declaration name: (_) @name body: (_) @body) @definition.contract
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(library_declaration name: (_) @name body: (_) @body) @definition.contract
(struct_declaration name: (_) @name body: (_) @body) @definition.struct
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_value) @name @definition.variant
(user_defined_type_definition name: (_) @name) @definition.type
(error_declaration name: (_) @name) @definition.type
(inheritance_specifier ancestor: (_) @extends (#set! first))
(state_variable_declaration type: (_) @name @typeParameter (#eq? @name "_Element"))
(using_directive (type_alias) @expr.path)

; Members

(library_declaration body: (_ (function_definition
  name: (_) @name
  . (parameter type: (_) @owner)
  return_type: (_)? @type
  body: (_)? @body) @definition.function)
  (#set! extension)
  (#set! flags "Static"))
(library_declaration body: (_ (function_definition name: (_) . (parameter type: (_) @type name: (_)? @name) @parameter)) (#set! receiver))
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @definition.function
(function_definition name: (_) @name return_type: (_)? @type (#set! flags "Abstract")) @definition.function
(constructor_definition "constructor" @name body: (_) @body) @definition.constructor
(fallback_receive_definition ["fallback" "receive"] @name body: (_)? @body) @definition.function
(modifier_definition name: (_) @name body: (_)? @body) @definition.modifier
(event_definition name: (_) @name) @definition.event
(state_variable_declaration type: (_) @type "constant" name: (_) @name value: (_)? @value) @definition.constant
(state_variable_declaration type: (_) @type name: (_) @name value: (_)? @value) @definition.field
(constant_variable_declaration type: (_) @type name: (_) @name value: (_) @value) @definition.constant
(struct_member type: (_) @type name: (_) @name) @definition.field

; Parameters and variables

(return_type_definition (parameter type: (_) @type name: (_)? @name) @binding)
(try_statement (parameter type: (_) @type name: (_)? @name) @binding)
(catch_clause (parameter type: (_) @type name: (_)? @name) @binding)
(parameter type: (_) @type name: (_)? @name) @parameter
(event_parameter type: (_) @type) @parameter
(error_parameter type: (_) @reference (#set! isType))
(variable_declaration type: (_) @type name: (_) @name) @binding
(variable_declaration_statement value: (_) @reference)
[(block_statement) (for_statement)] @scope

; Types

(return_type_definition . (parameter type: (_) @value) .) @expr.same
(user_defined_type (identifier) (identifier)) @expr.path
(type_name value_type: (_) @item (#set! type "_Mapping")) @expr.generic
(type_name . (type_name) @item "[" (#set! type "_Array")) @expr.generic
(primitive_type "address" @value "payable") @expr.same
(type_name "function") @expr.signature

; Expressions

[(call_expression) (emit_statement) (revert_statement) (modifier_invocation)] @expand.call
(member_expression) @expand.member
(new_expression name: (_) @value) @expr.same
(struct_expression type: (_) @value) @expr.same
(array_access) @expand.index
(type_cast_expression (primitive_type) @type (call_argument) @value) @expr.cast
(payable_conversion_expression (call_argument) @value) @expr.same
(meta_type_expression (_) @reference (#set! isType))
(parenthesized_expression (_) @value) @expr.same
((string_literal) @expr.literal (#set! type "string"))
((boolean_literal) @expr.literal (#set! type "bool"))
(return_statement (_) @reference)
(assignment_expression left: (_) @reference)
(assignment_expression right: (_) @reference)
(augmented_assignment_expression (_) @reference)
(update_expression (_) @reference)
(binary_expression (expression (identifier) @reference))
(array_access index: (_) @reference)
