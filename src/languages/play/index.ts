// The routes file of Play. Each line is read as a call of its method with a path and an action.

import type { Language, TextRange, TokenMatch } from "../../model/language.ts";
import { jvmLookup } from "../java/index.ts";
import { groupRange } from "../shared/text.ts";

const COMMENT = /^[ \t]*#.*/gm;
const LINE = /^[ \t]*(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|->)[ \t]+(\/\S*)[ \t]+@?([\w.]+).*/dgm;

export const play: Language = {
  id: "play",
  title: "Play routes",
  extensions: [".routes"],
  fileNames: ["routes"],
  reader: { tokenize },
  syntax: {},
  lookup: jvmLookup,
};

function* tokenize(text: string): Iterable<TokenMatch> {
  for (const { index, 0: comment } of text.matchAll(COMMENT))
    yield { captures: { comment: { start: index, end: index + comment.length } } };
  for (const match of text.matchAll(LINE)) {
    const [line, name, ...item] = match.map((_, group) => groupRange(match, group) as TextRange);
    yield { captures: { "expr.call": line, name, item } };
  }
}
