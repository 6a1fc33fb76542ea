// Jupyter notebooks. Code cells are read where they stand in the JSON, so their lines are the file's own.

import type { Language, TextRange, TokenMatch } from "../../model/language.ts";
import { python } from "../python/index.ts";
import { textOf } from "../shared/text.ts";
import { outlineOfNotebook, unescaped } from "./cells.ts";

const KERNELS = /^(?:python|r|julia)$/;
/** A cell that starts with any other `%%` is in another language. */
const FOREIGN_CELL = /^%%(?!time|capture|prun)/;

export const notebook: Language = {
  id: "notebook",
  title: "Jupyter notebooks",
  extensions: [".ipynb"],
  reader: { tokenize },
  syntax: { ...python.syntax, embed: (_text, { start, end }) => ({ start, end, mask: unescaped }) },
  lookup: { ...python.lookup, preludeLanguage: python.id },
  omittedIn: outputsIn,
  secretsIn: outputsIn,
};

function outputsIn(text: string): readonly TextRange[] {
  return outlineOfNotebook(text).outputs;
}

function tokenize(text: string): TokenMatch[] {
  const { code, language = python.id } = outlineOfNotebook(text);
  const cells = KERNELS.test(language) ? code.filter((cell) => !FOREIGN_CELL.test(textOf(text, cell))) : [];
  return cells.map((embed) => ({ captures: { embed }, settings: { language } }));
}
