// TOML. A table may be written under a header, as dotted keys or inline; a new one gets a header where TOML allows it.

import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { Failure } from "../../model/errors.ts";
import { isTable } from "../../text/tables.ts";
import { type Format, type KeyPath, wrapAt } from "./format.ts";
import { addMember, appendLines, type Brackets, removeLines, removeMember, splice } from "./splice.ts";

interface Definition {
  readonly path: KeyPath;
  readonly node: AST.TOMLKeyValue | AST.TOMLTable;
}

export const tomlFormat: Format = {
  parse(text) {
    try {
      return getStaticTOMLValue(parseTOML(text));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new Failure(`is not valid TOML (line ${error.lineNumber}: ${error.message})`);
    }
  },

  set(text, path, value) {
    const holder = definitions(text).findLast(
      (found) => found.node.type === "TOMLKeyValue" && startsWith(path, found.path),
    );
    if (holder?.node.type !== "TOMLKeyValue") {
      return appendLines(text, [`[${path.join(".")}]`, ...pairs(value as object)].join("\n"));
    }
    const [rest, held] = [path.slice(holder.path.length), holder.node.value];
    if (rest.length === 0 || held.type !== "TOMLInlineTable")
      return splice(text, held.range, written(wrapAt(rest, value)));
    return addMember(text, bracketsOf(held), pairs(wrapAt(rest, value) as object).join(", "));
  },

  remove(text, path) {
    const node = definitions(text).find((found) => startsWith(found.path, path))?.node;
    if (node === undefined) return text;
    const { parent } = node;
    const rest =
      node.type === "TOMLKeyValue" && parent.type === "TOMLInlineTable"
        ? removeMember(text, bracketsOf(parent), parent.body.indexOf(node))
        : removeLines(text, node.range);
    return tomlFormat.remove(rest, path);
  },
};

/** Every header and key, each before those inside it. */
function definitions(text: string): Definition[] {
  const visit = (node: Definition["node"], prefix: KeyPath): Definition[] => {
    const path = node.type === "TOMLTable" ? node.resolvedKey : [...prefix, ...getStaticTOMLValue(node.key)];
    const table = node.type === "TOMLTable" ? node : node.value;
    return [{ path, node }, ...("body" in table ? table.body.flatMap((inner) => visit(inner, path)) : [])];
  };
  return parseTOML(text).body[0].body.flatMap((node) => visit(node, []));
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, at) => path[at] === key);
}

function bracketsOf({ range, body }: AST.TOMLInlineTable): Brackets {
  return { range, members: body.map((member) => member.range) };
}

/** The keys are Spectra's own, and need no quotes. */
function pairs(table: object): string[] {
  return Object.entries(table).map(([key, value]) => `${key} = ${written(value)}`);
}

function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  return isTable(value) ? `{ ${pairs(value).join(", ")} }` : JSON.stringify(value);
}
