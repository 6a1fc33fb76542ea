// A qualified type with arguments, such as `Map.Entry<K, V>`, whose name has no node of its own.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { match } from "../shared/nodes.ts";

export function qualifiedGeneric(items: Node): TokenMatch[] {
  const whole = items.parent as Node;
  const type = { start: whole.startIndex, end: items.startIndex };
  return [match({ "expr.generic": whole, type, items }, { typeArguments: null }), match({ "expr.path": type })];
}
