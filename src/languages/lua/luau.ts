// Luau's type aliases and table types.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { captureOf, childrenOf, fieldOf, type Nested } from "../shared/matches.ts";
import { blanked, textOf } from "../shared/text.ts";
import type { Survey } from "./survey.ts";
import { nodeTypeOf, typedNames } from "./syntax.ts";

const TYPE_PACK = /(?<=\b[A-Z]\w{0,80})\.\.\./g;
const GENERIC_ALIAS = /\btype \w{1,100}<[^<>\n]{1,300}>/g;
/** The parameters of a generic function's type, and the bar before a union's first member. */
const UNREAD = /(?<=[:=] )<[\w ,.]{1,100}>(?=\()|\|(?<=[=:]\s{1,40}\|)/g;

/** Blanks the dots of type packs and the defaults of type parameters, which the grammar lacks. */
export function maskLuau(text: string): string {
  return text
    .replace(UNREAD, blanked)
    .replace(TYPE_PACK, "   ")
    .replace(GENERIC_ALIAS, (header) => header.replace(/=[^,>]*/g, blanked));
}

export function* describeLuau({ match, tag, site }: Nested, text: string, survey: Survey): Iterable<TokenMatch> {
  if (tag === "type") yield* alias(site, text);
  else if (tag === "shape") yield* shape(site);
  else {
    // A module's types are its own members, and no part of the value that it returns.
    const source = survey.modules.get(textOf(text, captureOf(match, "_module")));
    if (source) yield { captures: { "expr.member": site, name: match.captures.name }, settings: { source } };
    else yield { captures: { "expr.unknown": site } };
  }
}

function* alias(site: TextRange, text: string): Iterable<TokenMatch> {
  const head = fieldOf(site, "name");
  const [name, ...parameters] = nodeTypeOf(head) === "generic_type" ? childrenOf(head) : [head];
  const flags = text.startsWith("export", site.start) ? "Private Exported" : "Private";
  yield { captures: { "definition.type": site, name, value: childrenOf(site).at(-1) }, settings: { flags } };
  for (const typeParameter of parameters) yield { captures: { typeParameter } };
}

/** `{ Item }` and `{ [Key]: Item }` are lists. A function among the fields says nothing of where it is defined. */
function* shape(site: TextRange): Iterable<TokenMatch> {
  const fields = typedNames(site);
  const [only] = fields;
  if (only && fields.length === 1 && (!only.type || nodeTypeOf(only.name) === "object_field_type")) {
    yield { captures: { "expr.tuple": site, item: only.type ?? only.name } };
    return;
  }
  const item: TextRange[] = [];
  for (const { name, type } of fields) {
    if (!type || nodeTypeOf(name) !== "identifier" || nodeTypeOf(type) === "function_type") continue;
    const entry = { start: name.start, end: type.end };
    item.push(entry);
    yield { captures: { "expr.entry": entry, name, type } };
  }
  yield { captures: { "expr.record": site, item } };
}
