// Functions whose head is a macro, such as `TEST(Suite, Name) { … }`. They are named after its arguments.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange } from "../shared/text.ts";

/** What the mask puts in the place of such a head. */
export const GENERATED_NAME = "_";

const HEAD = /^(\w+)\s*\(\s*(?:(\w+)(?:\s*,\s*(\w+))?|("[^"\n]*"))?/d;
const MAX_HEAD_LENGTH = 400;

export function definedByMacro(
  whole: TextRange,
  body: TextRange,
  text: string,
  parsedName: string,
): TokenMatch[] | undefined {
  if (parsedName !== GENERATED_NAME) return undefined;
  const head = HEAD.exec(text.slice(whole.start, Math.min(body.start, whole.start + MAX_HEAD_LENGTH)));
  if (!head) return undefined;
  const rangeAt = (group: number): TextRange | undefined => groupRange(head, group, whole.start);
  const isTest = /TEST|SCENARIO/.test(head[1] as string);
  const suite = isTest && head[3] ? rangeAt(2) : undefined;
  const name = (suite && rangeAt(3)) ?? rangeAt(2) ?? rangeAt(4) ?? rangeAt(1);
  const settings = { anonymous: null, flags: isTest ? "Test" : undefined, prefix: suite && `${head[2]}.` };
  const definition = { captures: { "definition.function": whole, name, body }, settings };
  // A fixture's members need no receiver.
  return suite ? [definition, { captures: { "scope.receiver": body, value: suite } }] : [definition];
}
