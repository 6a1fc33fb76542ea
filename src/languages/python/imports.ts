// Reads `from … import …`, whose long lists of names are slow to match with patterns.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";

export function importedNames(statement: Node): TokenMatch[] {
  const source = rangeOf(statement.childForFieldName("module_name"));
  const names = statement.childrenForFieldName("name").map((item): TokenMatch => {
    const alias = rangeOf(item.childForFieldName("alias"));
    return { captures: { import: rangeOf(item), name: rangeOf(alias ? item.childForFieldName("name") : item), alias } };
  });
  return [{ captures: { group: rangeOf(statement), source } }, ...names];
}

function rangeOf(node: Node | null): TextRange | undefined {
  return node ? { start: node.startIndex, end: node.endIndex } : undefined;
}
