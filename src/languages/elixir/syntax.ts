// The parts of a call, which is how Elixir writes nearly everything.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { childOfType, partsOf } from "../shared/nodes.ts";

export function calledName(node: Node | null | undefined): string | undefined {
  const target = node?.type === "call" ? node.firstNamedChild : null;
  return target?.type === "identifier" ? target.text : undefined;
}

export function argumentNodes(call: Node | null | undefined): Node[] {
  return partsOf(childOfType(call, "arguments"));
}

export function operatorOf(node: Node | null | undefined): string | undefined {
  return node?.childForFieldName("operator")?.type;
}

/** The value of `key:` among a call's keywords. */
export function optionOf(call: Node, key: string): Node | undefined {
  const keywords = argumentNodes(call).at(-1);
  const pairs = keywords?.type === "keywords" ? partsOf(keywords) : [];
  return pairs.find((pair) => pair.firstNamedChild?.text.trimEnd() === `${key}:`)?.lastNamedChild ?? undefined;
}

/** The items of `[:a, b: 1]`, each with its name. */
export function keysOf(list: Node | undefined): { readonly item: Node; readonly name: TextRange }[] {
  const items = (list?.type === "list" ? partsOf(list) : list ? [list] : []).flatMap((item) =>
    item.type === "keywords" ? partsOf(item) : [item],
  );
  return items.flatMap((item) => {
    const start = item.startIndex;
    if (item.type === "atom") return [{ item, name: { start: start + 1, end: item.endIndex } }];
    const key = item.type === "pair" ? item.firstNamedChild : null;
    return key ? [{ item, name: { start, end: start + key.text.lastIndexOf(":") } }] : [];
  });
}
