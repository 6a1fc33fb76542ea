// Prisma's schema: a model is a table whose fields are its columns.

import type { Language, TokenMatch } from "../../model/language.ts";
import { groupRange } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";

export const prisma: Language = {
  id: "prisma",
  title: "Prisma",
  extensions: [".prisma"],
  reader: { tokenize },
  // The files of a schema's folder are one schema.
  syntax: { namespaceOf: () => "" },
  lookup: { family: "prisma", separateTypes: true },
};

const LINE = /^[ \t]*(?:(\/\/.*)|(model|view|type|enum)[ \t]+(\w+)[ \t]*\{|(\})|(\w+)(?:[ \t]+(\w+))?.*)/dgm;
const KINDS: Readonly<Record<string, string>> = { model: "table", view: "view", type: "type", enum: "enum" };
const SCALARS = wordSet("String Boolean Int BigInt Float Decimal DateTime Json Bytes Unsupported");

function* tokenize(text: string): Generator<TokenMatch> {
  let open: RegExpExecArray | undefined;
  for (const line of text.matchAll(LINE)) {
    const [whole, comment, keyword, , closer, , typeName] = line;
    const range = { start: line.index + whole.search(/\S/), end: line.index + whole.length };
    if (comment) yield { captures: { comment: range } };
    else if (keyword) open = line;
    else if (open && closer) {
      const block = { start: open.index, end: range.end };
      yield { captures: { [`definition.${KINDS[open[2] as string]}`]: block, name: groupRange(open, 3) } };
      open = undefined;
    } else if (open) {
      // A list counts as its item, whose fields a query names below it.
      const type = typeName && !SCALARS.has(typeName) ? groupRange(line, 6) : undefined;
      const role = open[2] === "enum" ? "definition.variant" : "definition.field";
      yield { captures: { [role]: range, name: groupRange(line, 5), type } };
    }
  }
}
