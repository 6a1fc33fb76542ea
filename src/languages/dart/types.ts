// Reads a Dart type from the sibling nodes that spell it: a prefix, a name, type arguments and a question mark.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { type NodeMatch, rangeOf, spanning } from "../shared/nodes.ts";

const MAX_NESTING = 20;

/** The first type among `nodes`. What describes it is added to `readings`. */
export function typeIn(nodes: readonly Node[], readings: NodeMatch[]): TextRange | undefined {
  const at = nodes.findIndex(startsType);
  return at < 0 ? undefined : typeAt(nodes, at, readings, 0);
}

/** The types of a list with commas. */
export function typesIn(nodes: readonly Node[], readings: NodeMatch[], depth = 0): TextRange[] {
  return nodes.flatMap((node, at) =>
    startsType(node) && nodes[at - 1]?.type !== "." ? typeAt(nodes, at, readings, depth) : [],
  );
}

export function readSignature(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const { children } = node;
  const list = children.find(({ type }) => type === "parameter_type_list");
  const item = (list?.namedChildren ?? [])
    .filter(({ type }) => type === "normal_parameter_type")
    .map((each) => {
      const named = each.firstChild?.type === "typed_identifier" ? each.firstChild : each;
      return typeIn(named.children, readings) ?? rangeOf(each);
    });
  const type = typeIn(children, readings);
  return [...readings, [{ "expr.signature": rangeOf(node), type, item }]];
}

function startsType({ type }: Node): boolean {
  return type === "type_identifier" || type === "function_type" || type === "record_type" || type === "void_type";
}

function typeAt(nodes: readonly Node[], at: number, readings: NodeMatch[], depth: number): TextRange {
  const first = nodes[at] as Node;
  const last = nodes[at + 1]?.type === "." && nodes[at + 2]?.type === "type_identifier" ? at + 2 : at;
  const name = spanning(first, nodes[last]);
  if (last > at) readings.push([{ "expr.path": name }]);
  const list = nodes[last + 1];
  if (list?.type !== "type_arguments" || depth > MAX_NESTING) return name;
  const whole = spanning(first, list);
  const item = typesIn(list.children, readings, depth + 1);
  readings.push([{ "expr.generic": whole, type: name, item }, { typeArguments: null }]);
  return whole;
}
