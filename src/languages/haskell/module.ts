// A module's header: what it exports, which decides what importers see, and what it imports.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf } from "../shared/nodes.ts";
import { declarations, nameRange } from "./declarations.ts";

export function* module(file: Node): Iterable<TokenMatch> {
  const header = childOfType(file, "header");
  const name = header?.childForFieldName("module");
  const list = header?.childForFieldName("exports");
  const entries = partsOf(list);
  const modules = new Set(entries.filter(isModuleExport).map((each) => each.childForFieldName("module")?.text));
  const listed = entries.filter((each) => !isModuleExport(each)).map(entryOf);
  const ownQualifier = `${name?.text}.`;
  const keyOf = ({ text }: Node): string => (text.startsWith(ownQualifier) ? text.slice(ownQualifier.length) : text);
  if (name) yield match({ "definition.module": header, name }, { openEnded: null });
  for (const each of partsOf(childOfType(file, "imports"))) yield* imported(each, modules);

  const names = new Set(listed.flatMap((each) => [each.name, ...each.parts]).map((each) => each && keyOf(each)));
  const wholes = new Set(listed.filter((each) => each.isWhole).map((each) => each.name && keyOf(each.name)));
  const exportsAll = !list || modules.has(name?.text);
  const declared = new Set<string>();
  yield* declarations(childOfType(file, "declarations"), (own, holder) => {
    declared.add(own.text);
    return exportsAll || names.has(own.text) || (holder !== undefined && wholes.has(holder.text));
  });
  for (const value of listed.flatMap((each) => [each.name, ...each.parts])) {
    if (!value || declared.has(keyOf(value))) continue;
    const alias = nameRange(value.type === "qualified" ? (value.lastNamedChild as Node) : value);
    yield match({ export: value, alias, value: value.type === "qualified" ? value : alias });
  }
}

function isModuleExport(node: Node): boolean {
  return node.type === "module_export";
}

/** `name`, `Type(A, b)` or `Type(..)` in an import or export list. */
function entryOf(node: Node): { name: Node | undefined; parts: Node[]; isWhole: boolean } {
  const name = partsOf(node).find((part) => part.type !== "namespace");
  const parts = partsOf(node.childForFieldName("children"));
  const isWhole = parts.some((part) => part.type === "all_names");
  return { name, parts: isWhole ? [] : parts, isWhole };
}

function* imported(node: Node, reexported: ReadonlySet<string | undefined>): Iterable<TokenMatch> {
  const source = node.childForFieldName("module");
  if (node.type !== "import" || !source) return;
  const qualifier = (node.childForFieldName("alias") ?? source).text;
  const words = new Set(node.children.map((child) => child.type));
  const flags = reexported.has(qualifier) ? "Exported" : undefined;
  const list = node.childForFieldName("names");
  const entries = partsOf(list).map(entryOf);
  // A qualifier keeps its dot, which sets `Map.` apart from the type `Map`.
  yield match({ import: source, source }, { alias: `${qualifier}.` });
  if (words.has("qualified")) return;
  if (!list || words.has("hiding")) {
    const item: TextRange[] = entries.flatMap(({ name }) => (name ? [nameRange(name)] : []));
    yield match({ import: node, source, item }, { glob: null, flags });
    return;
  }
  for (const { name, parts, isWhole } of entries) {
    for (const each of name ? [name, ...parts] : []) {
      yield match({ import: each, source, name: nameRange(each) }, { flags });
    }
    if (name && isWhole) {
      const dots = { start: name.endIndex, end: name.endIndex + 1 };
      yield match({ import: dots, source, path: name }, { glob: null, flags });
    }
  }
}
