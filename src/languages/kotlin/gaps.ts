// Rewrites the valid Kotlin that the grammar rejects. After such an error it often loses the rest of the class or file.

import { blanked } from "../shared/text.ts";

/** In `$$"a $b $$c"`, only as many dollars as stand before the string start a template. */
const MULTI_DOLLAR = /\$(\${1,7})("""[\s\S]{0,20000}?"""|"(?:[^"\\\n]|\\.){0,2000}")/g;
const CONTEXT_LIST = String.raw`(?:[^()\n]|\([^()\n]{0,200}\)){0,300}\)`;
/** `context(log: Logger) fun f()`, and the type `context(Logger) () -> Unit`. A call has neither a colon nor a type after it. */
const CONTEXT = new RegExp(
  String.raw`\bcontext\((?:\s{0,40}\w{1,100}: (?:[^()]|\([^()\n]{0,200}\)){0,600}\)|(?:[a-z]\w{0,40}\.){0,10}[A-Z]${CONTEXT_LIST}(?= [(A-Z]|\s{1,40}(?:@|fun |val |private |internal |suspend )))`,
  "g",
);
/** An explicit backing field becomes the property's initializer. */
const BACKING_FIELD = /\bfield(?<=\bval \w{1,100}: [^=\n]{1,300}\n[ \t]{1,40}field)(?:: [^=\n]{1,200})?(?= =)/g;
/** A guard becomes one more condition of its branch: `is Cat if hungry ->`. */
const GUARD =
  /^([ \t]{1,80}!?(?:is|in) (?:(?!->)[^\n"(]){1,200}? )if(?= )|^([ \t]{1,80})else if(?= [^(\n][^\n{]{0,200} ->)/gm;
const TRAILING_COMMA = /,(?=\s{0,80}[>\]])/g;
/** An empty array in an annotation. */
const NO_ELEMENTS = /(?<=[=(] ?)\[\]/g;
/** `String?::plus`, and the annotation in `@Composable (Row.() -> Unit)`, which would take the type for its argument. */
const UNREAD = /\?(?=::)|@(?<=: @)\w{1,100}(?= \([\w.]{0,100}\([^()\n]{0,200}\) -> [^()\n]{1,100}\)(?! ->))/g;
const ALL_TARGETS = /@all:/g;
/** A body whose first member stands on the line of its brace. */
const INLINE_MEMBER =
  /\{ ?(?=(?:@\w{1,100} |[a-z]{2,10} ){0,6}(?:fun|va[lr]|init|class|object|interface|constructor)\b)/g;
const BRACE_OR_LITERAL = /[{}]|"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'\\?.'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

export function closeGaps(text: string): string {
  const masked = text
    .replace(MULTI_DOLLAR, singleDollar)
    .replace(CONTEXT, (list) => list.replace(/[^\n]/g, " "))
    .replace(BACKING_FIELD, blanked)
    .replace(GUARD, (guard, test?: string) => (test ? `${test}, ` : blanked(guard)))
    .replace(TRAILING_COMMA, " ")
    .replace(NO_ELEMENTS, "__")
    .replace(UNREAD, blanked)
    .replace(ALL_TARGETS, "@get:");
  return endLastMembers(masked);
}

function singleDollar(_: string, extra: string, literal: string): string {
  const needed = extra.length + 1;
  const plain = literal.replace(/\$+/g, (run) => (run.length < needed ? "" : "$").padStart(run.length, "_"));
  return " ".repeat(needed) + plain;
}

/** The grammar wants a line break or a semicolon after every member, also in `object A { val b = 1 }`. */
function endLastMembers(text: string): string {
  const bodies = new Set(Array.from(text.matchAll(INLINE_MEMBER), (match) => match.index));
  if (bodies.size === 0) return text;
  const open: number[] = [];
  let masked = "";
  for (const { 0: token, index } of text.matchAll(BRACE_OR_LITERAL)) {
    if (token === "{") open.push(index);
    else if (token === "}" && bodies.has(open.pop() ?? -1) && /[^\s;] $/.test(text.slice(index - 2, index)))
      masked += `${text.slice(masked.length, index - 1)};`;
  }
  return masked + text.slice(masked.length);
}
