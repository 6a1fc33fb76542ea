// Declarations. A signature and the equations that follow it are one function.

import type { Node } from "web-tree-sitter";
import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf, spanning } from "../shared/nodes.ts";

/** Whether a name is exported, by itself or with the type or class that holds it. */
type Exports = (name: Node, holder?: Node) => boolean;

const TYPES = /^(?:data_type|newtype|type_synomym|type_synonym|type_family|data_family)$/;
const CONSTRUCTORS = ["data_constructor", "gadt_constructor", "newtype_constructor"];

interface Equations {
  readonly name: Node;
  readonly nodes: Node[];
}

export function* declarations(block: Node | undefined, exports: Exports): Iterable<TokenMatch> {
  const nodes = partsOf(block);
  for (const group of equationsIn(nodes)) {
    if (group.nodes.some(isEquation)) yield* definition(group, flagsOf(exports(group.name)));
  }
  for (const node of nodes) {
    if (node.type === "instance") yield* instance(node);
    else if (node.type === "class") yield* typeClass(node, exports);
    else if (TYPES.test(node.type)) yield* dataType(node, exports);
    else if (node.type === "foreign_import") {
      const name = childOfType(node, "signature")?.childForFieldName("name");
      if (name) yield match({ "definition.function": node, name }, flagsOf(exports(name)));
    } else if (node.type === "pattern_synonym") {
      const [name] = childOfType(node, "equation")?.descendantsOfType("constructor") ?? [];
      if (name) yield match({ "definition.variant": node, name }, flagsOf(exports(name)));
    }
  }
}

/** The bindings of a `where` or `let`: those with parameters are symbols, and the others variables. */
export function* locals(block: Node): Iterable<TokenMatch> {
  for (const group of equationsIn(partsOf(block))) {
    const [first] = group.nodes;
    if (group.nodes.some((node) => node.type === "function")) yield* definition(group, {});
    else {
      yield match({ binding: first, name: nameRange(group.name) }, { early: null });
      yield match({ scope: group.nodes.filter(isEquation).map(afterName) });
    }
  }
}

/** An operator's name is without its parentheses. */
export function nameRange(name: Node): TextRange {
  const inner = name.type === "prefix_id" || name.type === "infix_id" ? (name.firstNamedChild ?? name) : name;
  return spanning(inner, inner);
}

function flagsOf(isExported: boolean, others = ""): PatternSettings {
  return { flags: `${isExported ? "" : "Private"} ${others}`.trim() || undefined };
}

function afterName(equation: Node): TextRange {
  return { start: (equation.firstNamedChild ?? equation).endIndex, end: equation.endIndex };
}

function isEquation(node: Node): boolean {
  return node.type === "function" || node.type === "bind";
}

function equationsIn(nodes: readonly Node[]): Equations[] {
  const groups: Equations[] = [];
  const plain = (name: Node): string => name.text.replace(/[()`]/g, "");
  let open: Equations | undefined;
  for (const node of nodes) {
    const isSignature = node.type === "signature";
    if (!isSignature && !isEquation(node)) {
      if (node.type !== "pragma" && node.type !== "default_signature") open = undefined;
      continue;
    }
    const name = node.childForFieldName("name") ?? childOfType(node, "infix")?.childForFieldName("operator");
    if (name && open && !isSignature && plain(open.name) === plain(name)) open.nodes.push(node);
    else {
      const names = name ? [name] : partsOf(node.childForFieldName("names"));
      groups.push(...names.map((each) => ({ name: each, nodes: [node] })));
      open = name ? groups.at(-1) : undefined;
    }
  }
  return groups;
}

function* definition({ name, nodes }: Equations, settings: PatternSettings): Iterable<TokenMatch> {
  const equations = nodes.filter(isEquation);
  const whole = spanning(nodes[0] as Node, nodes.at(-1) as Node);
  const body = equations[0]?.childForFieldName("match");
  yield match({ "definition.function": whole, name: nameRange(name), body }, settings);
  // A scope of the definition's own range would enclose it.
  if (nodes.length > 1) yield match({ scope: equations });
}

function nameOfType(node: Node): Node | null | undefined {
  return node.childForFieldName("name") ?? childOfType(node, "infix")?.childForFieldName("operator");
}

function* dataType(node: Node, exports: Exports): Iterable<TokenMatch> {
  const name = nameOfType(node);
  if (!name) return;
  yield match({ "definition.type": node, name: nameRange(name) }, flagsOf(exports(name), "Transparent"));
  const fields = new Set<string>();
  for (const each of node.descendantsOfType(CONSTRUCTORS)) {
    const head = each.childForFieldName("constructor") ?? each;
    const own = head.childForFieldName("name") ?? head.childForFieldName("operator");
    if (own) yield match({ "definition.variant": each, name: nameRange(own) }, flagsOf(exports(own, name)));
    for (const field of each.descendantsOfType("field")) {
      for (const label of field.childrenForFieldName("name")) {
        // Constructors may share a field.
        if (!label.isNamed || fields.has(label.text)) continue;
        fields.add(label.text);
        yield match({ "definition.field": field, name: label }, { ...flagsOf(exports(label, name)), hoist: null });
      }
    }
  }
}

function* typeClass(node: Node, exports: Exports): Iterable<TokenMatch> {
  const name = nameOfType(node);
  const body = node.childForFieldName("declarations");
  if (!name) return;
  yield match({ "definition.trait": node, name: nameRange(name), body }, flagsOf(exports(name), "Transparent"));
  const context = node.childForFieldName("context")?.firstNamedChild;
  yield match({ extends: (context?.type === "tuple" ? partsOf(context) : [context]).map(headOfType) });
  for (const group of equationsIn(partsOf(body))) {
    const others = group.nodes.some(isEquation) ? "" : "Abstract Declaration";
    yield* definition(group, flagsOf(exports(group.name, name), others));
  }
}

function* instance(node: Node): Iterable<TokenMatch> {
  const contract = node.childForFieldName("name");
  const type = partsOf(node.childForFieldName("patterns")).at(-1);
  const body = node.childForFieldName("declarations");
  if (!contract || !type) return;
  // It has no owner, since a call names the class's method and never an instance's.
  yield match({ "definition.extension": node, name: headOfType(type) ?? type, body }, { anonymous: null });
  yield match({ implements: contract });
  for (const group of equationsIn(partsOf(body))) yield* definition(group, {});
}

/** `T` in `(T a b)`. */
function headOfType(type: Node | null | undefined): Node | undefined {
  let head = type;
  while (head?.type === "parens" || head?.type === "apply") head = head.firstNamedChild;
  return head?.type === "name" || head?.type === "qualified" ? head : undefined;
}
