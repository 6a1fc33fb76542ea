// The calls whose callee is an argument of a macro in the same file: `NOTIFY(OnOpen, path)`, after
// `#define NOTIFY(event, ...) listener_->event(__VA_ARGS__)`.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { type Tokens, tokensOf } from "./tokens.ts";

/** A call in a macro's body, by the positions of its parameters. */
interface Forwarding {
  readonly callee: number;
  /** A parameter, or the name of a member of `this`. */
  readonly receiver?: number | string;
  readonly isArrow: boolean;
}

const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)\(([\w\s,.]{1,200})\)((?:\\\r?\n|.){1,4000})/gm;
/** After a type or `::` a name is being declared, and after `#` it is pasted or quoted. */
const CALL = /(?:(?<![\w.>])(\w+)(\.|->)|(?<=^\s*|[;{(=!,][\s\\]{0,99}|\breturn ))(\w+)\(/g;

export function callsThroughMacros(text: string): TokenMatch[] {
  const macros = new Map<string, Forwarding | undefined>();
  for (const [, name = "", list = "", body = ""] of text.includes("define") ? text.matchAll(DEFINITION) : []) {
    // Which of two definitions holds at a use is not worked out.
    macros.set(name, macros.has(name) ? undefined : forwardingIn(body, list.match(/\w+/g) ?? []));
  }
  if (![...macros.values()].some(Boolean)) return [];
  const tokens = tokensOf(text, []);
  return tokens.texts.flatMap((token, at) => {
    const forwarding = tokens.texts[at + 1] === "(" && macros.get(token);
    return forwarding ? callAt(tokens, at, forwarding) : [];
  });
}

function forwardingIn(body: string, parameters: readonly string[]): Forwarding | undefined {
  for (const [, receiver, access, name = ""] of body.matchAll(CALL)) {
    const callee = parameters.indexOf(name);
    if (callee < 0) continue;
    const position = parameters.indexOf(receiver ?? "");
    return { callee, receiver: position < 0 ? receiver : position, isArrow: access === "->" };
  }
  return undefined;
}

function callAt(tokens: Tokens, at: number, { callee, receiver, isArrow }: Forwarding): TokenMatch[] {
  const items = argumentsAt(tokens, at + 1);
  const name = items[callee];
  if (!name?.isName) return [];
  const call: TokenMatch = { captures: { "reference.calls": name } };
  if (receiver === undefined) return [call];
  // The receiver stands at the macro's name and parenthesis, where nothing else does.
  const object = { start: tokens.starts[at] as number, end: (tokens.starts[at + 1] as number) + 1 };
  const via = isArrow ? "*|operator->()|" : undefined;
  return [
    typeof receiver === "string"
      ? { captures: { "expr.member": object }, settings: { name: receiver, via } }
      : { captures: { "expr.same": object, value: items[receiver] }, settings: { via } },
    { captures: { "expr.member": name, value: object, name }, settings: { method: null } },
    call,
  ];
}

function argumentsAt({ texts, starts, partners }: Tokens, open: number): (TextRange & { isName: boolean })[] {
  const close = partners.get(open) ?? open;
  const items = [];
  for (let first = open + 1, at = first; at <= close; at++) {
    if (texts[at] === "(") at = partners.get(at) ?? close;
    else if (texts[at] === "," || at === close) {
      const last = texts[at - 1] as string;
      const isName = at === first + 1 && /^[A-Za-z_]\w*$/.test(last);
      items.push({ start: starts[first] as number, end: (starts[at - 1] as number) + last.length, isName });
      first = at + 1;
    }
  }
  return items;
}
