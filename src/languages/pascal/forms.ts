// Delphi and Lazarus forms: the tree of components, and the handlers that their events call.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { lex } from "../tokenizing/lexer.ts";
import { TokenStream } from "../tokenizing/stream.ts";
import { OWN_UNIT } from "./modules.ts";
import { MODES } from "./units.ts";

const COMPONENT_WORDS = wordSet("object inherited inline");
const EVENT = /^(?:on|before|after)./;

export function tokenizeForm(text: string): TokenMatch[] {
  // What a unit would take for a comment is binary data here.
  const stream = new TokenStream(
    text,
    lex(text, MODES, "code").filter(({ kind }) => kind !== "comment"),
  );
  const open: number[] = [];
  let formClass: TextRange | undefined;
  stream.tokens.forEach(({ text: word }, at) => {
    if (stream.text(at + 1) === "=") {
      if (!formClass || !EVENT.test(word) || !stream.isWord(at + 2)) return;
      const whole = stream.range(at, at + 3);
      stream.emit(
        { "expr.member": whole, "reference.calls": whole, value: formClass, name: stream.range(at + 2) },
        { method: null },
      );
    } else if (COMPONENT_WORDS.has(word) || word === "item") {
      open.push(at);
      if (formClass || stream.text(at + 2) !== ":") return;
      formClass = stream.range(at + 3);
      stream.emit({ import: stream.range(at + 2) }, { source: OWN_UNIT, glob: null, fileWide: null });
      stream.emit({ reference: formClass }, { isType: null });
    } else if (word === "end") {
      const start = open.pop();
      if (start === undefined || stream.text(start + 2) !== ":") return;
      stream.emit(
        { "definition.component": stream.range(start, at + 1), name: stream.range(start + 1) },
        { anonymous: null },
      );
    }
  });
  return stream.matches;
}
