// Methods that a symbol or a string names in a call: `send(:save)`, `method(:save)` and `each(&:save)`.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";

const SENDS = wordSet("send __send__ public_send try try!");
const LOOKS_UP = wordSet("method public_method respond_to?");
const NAME = "([\\p{L}_][\\p{L}\\p{N}_]*[?!=]?)";
const FIRST_ARGUMENT = new RegExp(`\\(?\\s{0,80}(?::|(?=["'][\\w?!=]+["']).)${NAME}`, "duy");
const BLOCK_ARGUMENT = new RegExp(`&:${NAME}\\s*\\)?$`, "du");
const MAX_BLOCK_ARGUMENT = 100;

export interface SymbolCall {
  readonly method: string;
  readonly receiver: TextRange | undefined;
  readonly args: TextRange;
  /** Whether its block is given each element of the receiver. */
  readonly iterates: boolean;
}

export function* methodsNamedIn({ method, receiver, args, iterates }: SymbolCall, text: string): Iterable<TokenMatch> {
  if (SENDS.has(method) || LOOKS_UP.has(method)) {
    FIRST_ARGUMENT.lastIndex = args.start;
    const found = FIRST_ARGUMENT.exec(text);
    const name = found ? groupRange(found, 1) : undefined;
    if (name && SENDS.has(method)) yield* called(name, receiver);
    else if (name) yield { captures: { "expr.member": name, value: receiver, name }, settings: { method: null } };
  }
  const from = Math.max(args.start, args.end - MAX_BLOCK_ARGUMENT);
  const tail = text.slice(from, args.end);
  const found = tail.includes("&:") ? BLOCK_ARGUMENT.exec(tail) : undefined;
  const name = found ? groupRange(found, 1, from) : undefined;
  if (!name) return;
  // The `&` stands for the element.
  const element = { start: name.start - 2, end: name.start - 1 };
  if (iterates && receiver)
    yield { captures: { "expr.same": element, value: receiver }, settings: { via: "_element" } };
  yield* called(name, element);
}

/** Without a receiver, the colon or quote before the name stands for `self`. */
function* called(name: TextRange, receiver: TextRange | undefined): Iterable<TokenMatch> {
  const value = receiver ?? { start: name.start - 1, end: name.start };
  if (!receiver) yield { captures: { "expr.self": value } };
  yield { captures: { "expr.call": name, value, name } };
}
