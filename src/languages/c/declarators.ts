// Query patterns for declarations. A name lies under pointers, references and arrays, which a query must spell out.
// Inner nodes are told by their punctuation: naming each one's type makes the query several times slower to compile.

/** A declarator under up to two pointers or references. */
export function indirect(inner: string): string {
  return `[${inner} (_ . ["*" "&" "&&"] [${inner} (_ . ["*" "&"] ${inner})])]`;
}

/** Variables, fields and aliases. `arrayType` captures the declarator of an array, where that has a type of its own. */
export function dataPatterns(arrayType = ""): string {
  const variable = (name: string): string =>
    indirect(`[${name} ${arrayOf(name)} ${arrayType} ${functionPointer(`[${name} ${arrayOf(name)}]`)} @type]`);
  const identifier = variable("(identifier) @name");
  const alias = "[(type_identifier) (primitive_type)] @name";
  const opaque = `[${arrayOf(alias)} ${functionPointer(alias)} (_ declarator: ${alias} parameters: (_))]`;
  return `
    (declaration type: (_) @type declarator: (_ declarator: ${identifier} value: (_) @value) (#set! infers)) @definition.variable
    (declaration type: (_) @type declarator: ${identifier}) @definition.variable
    (field_declaration type: (_) @type declarator: ${variable("(field_identifier) @name")}) @definition.field
    (type_definition type: (_) @value declarator: ${indirect(alias)}) @definition.type
    (type_definition declarator: ${indirect(opaque)}) @definition.type
  `;
}

/** The functions of C, with and without a body. */
export function functionPatterns(): string {
  const declarator = indirect('(_ declarator: [(identifier) @name (_ . "(" . (identifier) @name)] parameters: (_))');
  return `
    (function_definition type: (_) @type declarator: ${declarator} body: (_) @body) @definition.function
    (declaration type: (_) @type declarator: ${declarator} (#set! flags "Declaration")) @definition.function
  `;
}

function arrayOf(name: string): string {
  return `(_ declarator: [${name} (_ declarator: ${name} "[")] "[")`;
}

function functionPointer(name: string): string {
  return `(_ declarator: (_ . "(" (_ . ["*" "&"] ${name})) parameters: (_))`;
}
