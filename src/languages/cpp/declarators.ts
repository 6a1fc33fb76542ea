// Query patterns for the functions of C++ and for members that are defined outside their class.

import { indirect } from "../c/declarators.ts";

export function functionPatterns(): string {
  const signature = (name: string): string =>
    indirect(`(_ declarator: ${name} parameters: (_) (trailing_return_type (_) @type)?)`);
  const plain = signature(
    "[(identifier) @name (field_identifier) @name (operator_name) @name (destructor_name) @name (_ name: (_) @name arguments: (_))]",
  );
  const member = signature(qualified("[(identifier) (operator_name) (destructor_name)]"));
  return `
    (function_definition !type declarator: (function_declarator declarator: ${qualified("(identifier)")}) body: (_)? @body) @definition.constructor
    (function_definition type: (_)? @type declarator: ${member} body: (_)? @body) @definition.method
    (function_definition type: (_)? @type declarator: ${plain} body: (_)? @body) @definition.function
    (declaration type: (_)? @type declarator: ${plain} (#set! flags "Declaration")) @definition.function
    (field_declaration type: (_) @type declarator: ${plain} (#set! flags "Declaration")) @definition.method
    (class_specifier name: ${qualified("(type_identifier)")} body: (_) @body) @definition.class
    (struct_specifier name: ${qualified("(type_identifier)")} body: (_) @body) @definition.struct
  `;
}

/** `A::name`, `A::B::name` or `A::B::C::name`. The name is defined there, not read. */
function qualified(name: string): string {
  const last = `(_ scope: (_) @owner name: ${name} @name @expr.unknown)`;
  return `[${last} (_ scope: (_) name: [${last} (_ name: ${last})])]`;
}
