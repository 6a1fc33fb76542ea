// The values that a macro's arguments name, read from their text.

import type { TextRange, TokenMatch } from "../../model/language.ts";

/** Not a lifetime, a macro's variable or a key, as in `'a`, `$x` and `width = 3`. */
const FIELD_CHAIN = /(?<![\w'$.#])[A-Za-z_]\w*(?:\.\w+)*(?!\w|\s*(?:=[^=>]|:))/g;
const CAPTURED_CONSTANT = /(?<!\{)(?:\{\{)*\{([A-Z][A-Z\d_]*)(?=[:}])/g;

/** Each name, and each field after it, in code that has no literals left and stands at `offset`. */
export function* namesInCode(code: string, offset: number): Iterable<TokenMatch> {
  for (const { 0: chain, index } of code.matchAll(FIELD_CHAIN)) {
    const start = offset + index;
    let value: TextRange | undefined;
    for (const word of chain.split(".")) {
      const from = value ? value.end + 1 : start;
      const name = { start: from, end: from + word.length };
      const whole = { start, end: name.end };
      yield { captures: value ? { "expr.member": whole, value, name } : { reference: name } };
      value = whole;
    }
  }
}

/** `LIMIT` in `"at most {LIMIT}"`. Other names there are local variables. */
export function* constantsInFormats(text: string, offset: number): Iterable<TokenMatch> {
  for (const { 0: whole, 1: name = "", index } of text.matchAll(CAPTURED_CONSTANT)) {
    const end = offset + index + whole.length;
    yield { captures: { reference: { start: end - name.length, end } } };
  }
}
