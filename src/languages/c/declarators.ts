// Reads a declarator, in which a name lies under any nesting of pointers, references, arrays and parameter lists.

import type { Node } from "web-tree-sitter";

export interface Declarator {
  /** Absent in an abstract declarator. */
  readonly name: Node | undefined;
  /** The qualifiers before the name, outermost first. */
  readonly scopes: readonly Node[];
  /** What the name is, by the part nearest to it. */
  readonly form: "plain" | "pointer" | "array" | "function";
  /** The innermost part that has parameters: the function itself, or the one that is pointed to. */
  readonly signature: Node | undefined;
  /** How many pointers and arrays lie between the type and the name or function. */
  readonly levels: number;
  readonly value: Node | undefined;
}

const NAMES = new Set([
  "identifier",
  "field_identifier",
  "type_identifier",
  "primitive_type",
  "operator_name",
  "operator_cast",
  "destructor_name",
  "structured_binding_declarator",
]);

export function readDeclarator(outer: Node | null): Declarator {
  const scopes: Node[] = [];
  let form: Declarator["form"] = "plain";
  let signature: Node | undefined;
  let value: Node | undefined;
  let levels = 0;
  let node = outer;
  while (node && !NAMES.has(node.type)) {
    const type = node.type.replace("abstract_", "");
    if (type === "function_declarator") [form, signature] = ["function", node];
    else if (type === "array_declarator") form = "array";
    else if (type === "init_declarator") value = node.childForFieldName("value") ?? undefined;
    else if (type.includes("pointer") || type === "reference_declarator") form = "pointer";
    if (type === "pointer_declarator" || type === "array_declarator") levels++;
    const scope = type === "qualified_identifier" && node.childForFieldName("scope");
    if (scope) scopes.push(scope);
    node = innerOf(node, type);
  }
  return { name: node && !node.isMissing ? node : undefined, scopes, form, signature, levels, value };
}

function innerOf(node: Node, type: string): Node | null {
  switch (type) {
    case "qualified_identifier":
    case "template_function":
    case "template_method":
    case "template_type":
      return node.childForFieldName("name");
    case "reference_declarator":
    case "parenthesized_declarator":
    case "variadic_declarator":
      return node.lastNamedChild;
    case "attributed_declarator":
      return node.firstNamedChild;
    default:
      return node.childForFieldName("declarator");
  }
}
