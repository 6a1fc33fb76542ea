// Reads the keys that a utility type is given.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { partsOf, rangeOf } from "../shared/nodes.ts";

/** Each string in `Pick<State, "snap" | "zoom">` names a member of `State`. */
export function pickedKeys(typeArguments: Node): TokenMatch[] {
  const [type, keys] = partsOf(typeArguments);
  const matches: TokenMatch[] = [];
  for (const pending = keys ? [keys] : []; pending.length > 0; ) {
    const key = pending.pop() as Node;
    if (key.type === "union_type") pending.push(...partsOf(key));
    else if (key.type === "literal_type")
      matches.push({
        captures: { "expr.member": rangeOf(key), value: rangeOf(type), name: rangeOf(key) },
        settings: { path: null },
      });
  }
  return matches;
}
