// Reads the declarations in which one written type serves several names.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";

/** A constant without a value repeats the type and value of the one above. */
export function repeatedConstants(declaration: Node): TokenMatch[] {
  const matches: TokenMatch[] = [];
  let above: Node | undefined;
  for (const spec of declaration.namedChildren) {
    if (spec.childForFieldName("value")) above = spec;
    else if (above && spec.type === "const_spec") {
      const [type, value] = [rangeOf(above.childForFieldName("type")), rangeOf(above.childForFieldName("value"))];
      const name = rangeOf(spec.childForFieldName("name"));
      matches.push({ captures: { "definition.constant": rangeOf(spec), name, type, value } });
    }
  }
  return matches;
}

/** `(from, to File)` is two results. */
export function results(list: Node): TokenMatch[] {
  const item = list.namedChildren.flatMap((result) => {
    const type = rangeOf(result.childForFieldName("type"));
    return type ? Array<TextRange>(Math.max(1, result.childrenForFieldName("name").length)).fill(type) : [];
  });
  return [{ captures: { "expr.tuple": rangeOf(list), item }, settings: { unwrapsOne: null } }];
}
