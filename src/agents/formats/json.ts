// JSON with comments and trailing commas. The library's own `modify` is not used, as it reformats neighbouring lines.

import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { JSONC_OPTIONS, parseJsonc } from "../../project/jsonc.ts";
import { type Format, type KeyPath, wrapAt } from "./format.ts";
import {
  addMember,
  appendLines,
  type Brackets,
  holdsOnlyOne,
  indentAt,
  type Range,
  removeMember,
  splice,
} from "./splice.ts";

export const jsonFormat: Format = {
  parse: parseJsonc,

  set(text, path, value) {
    const root = parseTree(text, [], JSONC_OPTIONS);
    if (root === undefined) return appendLines(text, JSON.stringify(wrapAt(path, value), null, 2));
    const { node, depth } = deepest(root, path);
    const [key, ...rest] = path.slice(depth);
    if (key === undefined || node.type === "null") {
      return splice(text, rangeOf(node), JSON.stringify(wrapAt(path.slice(depth), value)));
    }
    const [firstOfRoot, last] = [root.children?.[0], node.children?.at(-1)];
    const unit = (firstOfRoot && indentAt(text, firstOfRoot.offset)) || "  ";
    const isOnOneLine = !text.slice(...rangeOf(last ? node : root)).includes("\n") && firstOfRoot !== undefined;
    const name = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
    const member = name + JSON.stringify(wrapAt(rest, value), null, isOnOneLine ? "" : unit);
    const indent = last ? indentAt(text, last.offset) : indentAt(text, node.offset) + unit;
    return addMember(text, bracketsOf(node), member, isOnOneLine ? undefined : indent);
  },

  remove(text, path) {
    const root = parseTree(text, [], JSONC_OPTIONS);
    const node = root && findNodeAtLocation(root, [...path]);
    if (node === undefined) return text;
    const member = node.parent?.type === "property" ? node.parent : node;
    const { parent } = member;
    if (parent === undefined) return text.trim().length === node.length ? "" : splice(text, rangeOf(node), "{}");
    if (holdsOnlyOne(text, bracketsOf(parent))) return jsonFormat.remove(text, path.slice(0, -1));
    return removeMember(text, bracketsOf(parent), parent.children?.indexOf(member) ?? 0);
  },
};

/** The last node on `path` that exists. */
function deepest(root: Node, path: KeyPath): { node: Node; depth: number } {
  for (let depth = path.length; depth > 0; depth--) {
    const node = findNodeAtLocation(root, path.slice(0, depth));
    if (node) return { node, depth };
  }
  return { node: root, depth: 0 };
}

function rangeOf({ offset, length }: Node): Range {
  return [offset, offset + length];
}

function bracketsOf(node: Node): Brackets {
  return { range: rangeOf(node), members: (node.children ?? []).map(rangeOf) };
}
