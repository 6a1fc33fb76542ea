// The class through which Java reaches a file's top-level declarations, where `@file:JvmName` names it.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { childOfType, match } from "../shared/nodes.ts";

const JVM_NAME = /(?<=\bJvmName\(\s*(?:name\s*=\s*)?")\w+(?=")/;

/** The class stands for its package, which also covers one that several files make together. */
export function facade(annotation: Node): TokenMatch[] {
  const found = JVM_NAME.exec(annotation.text);
  const value = childOfType(childOfType(annotation.parent, "package_header"), "qualified_identifier");
  if (!found || !value) return [];
  const start = annotation.startIndex + found.index;
  const name = { start, end: start + found[0].length };
  return [
    match({ "definition.type": annotation, name, value }, { shownAs: "class", flags: "Interop" }),
    match({ "expr.path": value }, { source: "" }),
  ];
}
