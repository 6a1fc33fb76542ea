// Finds the credentials that a name gives away, as in `password = "…"`. The forms are those of every language; the
// literals of the file decide whether what looks like a value is one.

import { addBareValue } from "./bare.ts";
import { atMost, lowered, NAME_STEMS, Suspicion, suspicionOf } from "./names.ts";
import type { Quoted, SecretSearch } from "./search.ts";

export function findNamedValues(search: SecretSearch): void {
  const { text } = search;
  STEM.lastIndex = 0;
  while (STEM.test(text)) {
    let start = STEM.lastIndex - 1;
    let end = STEM.lastIndex;
    while (isNamePart(text.charCodeAt(start - 1))) start--;
    while (isNamePart(text.charCodeAt(end))) end++;
    // The arrow of `$password->length` is no part of the name.
    if (text[end - 1] === "-") end--;
    if (end - start <= MAX_NAME_LENGTH) {
      const name = text.slice(start, end);
      const suspicion = suspicionOf(text[start - 1] === "." ? withOwner(search, start, name) : name);
      if (suspicion === Suspicion.High || (suspicion !== Suspicion.None && search.match(MAY_LEAD_TO_VALUE, end)))
        readForms(search, { name, start, end, suspicion });
    }
    STEM.lastIndex = Math.max(end, STEM.lastIndex);
  }
}

export interface Name {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly suspicion: Suspicion;
}

const STEM = new RegExp(NAME_STEMS, "gi");
const MAX_NAME_LENGTH = 80;
/** Most names are passed over here: a quote follows on the line or starts the next, or a value without quotes does. */
const MAY_LEAD_TO_VALUE =
  /[=>]|:-?[^\s:]|:? {1,8}(?:= )?[\w!@#%]{3}|[^\n"'`]{0,100}(?:["'`]|<<|%q|\[\[|[=(:,[+\\>]\s{1,80}\S{0,24}["'`])/y;

const KEY_END = String.raw`(?:\\?["'\x60]\]?\)?|\]|\[\w{0,40}\]|\(\)|[?!$])?`;
const TYPE = [
  // Not the bound attribute in `type="password" :hint="…"`.
  String.raw`(?::[ \t]*|[ \t]+:[ \t]+)[\w&[*(?][\w&'.?[\]<>|*:;() ]{0,48}?`,
  String.raw`[ \t]+(?:as[ \t]+|constant[ \t]+)?(?:string|text|n?varchar2?|char|progmem|\[\]byte)(?:\(\w+\))?`,
  String.raw`[ \t]*\{[ \t]*get;[^{}]{0,32}\}`,
].join("|");
const ASSIGNMENT = new RegExp(
  String.raw`${KEY_END}(?:(?:${TYPE})?[ \t]{0,60}(?:[:?]=|\|\|=|\?\?=|=>?(?![=~])|<<?-(?=\s))|[ \t]{0,60}(:)(?!:)|[ \t]+(?:to|->)[ \t]|[ \t]+pic[ \t]+\S+[ \t]+value(?: is)?|[ \t]+(?:text|n?varchar\S*)[ \t]+default)`,
  "iy",
);
const COMPARISON = new RegExp(
  String.raw`${KEY_END}(?:[ \t]*(?:[=!]==?|<>|~=)|[ \t]+-?(?:eq|ne)\b|\.(?:equals|equalsIgnoreCase|contentEquals|eql\?|compareTo)\()`,
  "iy",
);
const OR_ELSE = String.raw`(?:\s{0,40}(?:\|\||\?\?|\?:|or\b)|\.(?:unwrap_or(?:_else)?|orElse|getOrElse|or|default)\((?:\|_?\|)?)`;
const FALLBACK = new RegExp(`${KEY_END}${OR_ELSE}`, "y");
const ENDS_IN_FALLBACK = new RegExp(String.raw`(?:${OR_ELSE}|\b(?:default|defaultValue|fallback) ?[=:])\s*$`);
/** `name="password" value="…"`, and `add_argument("--password", default="…")`. */
const SIBLING_VALUE =
  /["']\s{0,40},?\s{0,40}(?:type=\w+, )?["']?(?:value|default|defaultValue)["']?[ \t]*(?:=>|[:=])/iy;
const NEXT_ARGUMENT = /(["']?)[ \t]*,/y;
/** Calls that give their second argument to the name in their first, or compare the two. */
const PAIRING_CALL =
  /(?:(?:env|put|set|define|add|get|fetch|default|propert|config|header|param|append|pair|entry|cmp|equal|compare)\w*!?[ (]|(?:Map|Pair)\.of\((?:[^()]*,)?|\{)\s*[-:"'$]*[\w.:/-]*$/i;
const REVERSED_COMPARISON = /(["'])[^"'\n]+\1(?:\.equals\w*\(| ?[=!]==? ?)\$?(?:\w+\.)*$/;
/** Brackets and conversions, which leave a literal what it is. */
const WRAPPERS =
  /(?:\s{0,80}(?:\\\r?\n|[(&]|<<(?=")|\[\]byte\(|(?:new )?(?:[\w.:]{0,40}(?:\.|::))?(?:[sS]tr(?:ing)?|bytes|bytearray|from|from_static|of|Some|Secret\w*|\w*[sS]ecureString|[gG]etBytes|Data|pack|encode|F|_T|TEXT|PSTR|QString\w*|Text|ptr|Ptr|To)(?:::new)?\(|ConvertTo-SecureString(?: -String)? |Just |Some ))*\s{0,80}/y;
const JOINER = /[ \t]*(?:\+|\.\.?|&|<>|\+\+|\\)?\s{0,80}(?:\+[ \t]*)?/y;
const JOINS_CODE = /[ \t]*(?:\+|\.\.? |\.\$|& |<>|%|\.format\b)/y;
const LIST_SEPARATOR = /\s{0,80},\s{0,80}/y;
const LIST_OPENING = /\s{0,80}(?:\[|(?:listOf|arrayOf|array)\(|\[\]string\{|\{(?=\s{0,80}"[^"\n]*"\s*[,}]))\s{0,80}/y;
const MAX_EXPRESSION = 200;
const MAX_PARTS = 200;

function isNamePart(code: number): boolean {
  return (
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    (code >= 48 && code <= 57) ||
    code === 95 ||
    code === 45
  );
}

/** `api.key` says more than `key`. */
function withOwner(search: SecretSearch, start: number, name: string): string {
  return /^(?:key|pass|token)$/.test(name) ? (/\w*\.$/.exec(search.before(start, 16))?.[0] ?? "") + name : name;
}

function readForms(search: SecretSearch, name: Name): void {
  const { end, suspicion } = name;
  const after = (pattern: RegExp): number | undefined => (search.match(pattern, end) ? pattern.lastIndex : undefined);
  if (addBareValue(search, name)) return;
  const before = search.before(name.start);
  const reversed = REVERSED_COMPARISON.exec(before);
  if (reversed) readValue(search, name.start - reversed[0].length, suspicion, name.name);
  // A template's bound attribute holds code: `:password="form.first"`, `[password]="first"`.
  if (/(?:\s|v-bind|v-model|bind):$|\s\[$/.test(before) && search.match(/\]?=["']/y, end)) return;
  // The last word of a sentence is no key: `"Wrong password": "…"`.
  if (/["'`]/.test(search.text[end] ?? "") && !/["'`][\w.:/$@{-]*$/.test(before)) return;
  const assignment = search.match(ASSIGNMENT, end);
  if (assignment) {
    const isBranch = assignment[1] && /(?:\?\s+|\bcase\s+)["'$]?[\w.]*$/.test(before);
    if (!isBranch) readAssigned(search, name, end + assignment[0].length, /(?::|=>)$/.test(assignment[0]));
    return;
  }
  const value = after(COMPARISON) ?? after(FALLBACK) ?? after(SIBLING_VALUE);
  const argument = search.match(NEXT_ARGUMENT, end);
  if (value !== undefined) readValue(search, value, suspicion, name.name);
  else if (argument) {
    const at = end + argument[0].length;
    if (PAIRING_CALL.test(search.before(name.start, MAX_EXPRESSION))) readPaired(search, name, at, before);
    else if (argument[1] && /[([]\s*["'][\w.:-]*$/.test(before))
      readValue(search, at, atMost(suspicion, Suspicion.Medium), name.name);
  } else if (search.match(/\{(?=")/y, end)) readValue(search, end + 1, suspicion, name.name);
  else if (search.text[end] === "(") {
    const isSetter =
      /^(?:set|with|hash|encode|encrypt|make)|^(?:password|secret)$/i.test(name.name) || /string $/i.test(before);
    readValue(
      search,
      end,
      isSetter ? suspicion : atMost(suspicion, /pass/i.test(name.name) ? Suspicion.Medium : lowered(suspicion)),
      name.name,
    );
  } else if (search.match(/["']?[ \t]{1,60}(?=\(?[@LN]?["'])/y, end)) {
    // A command, a define or a flag. In a comment it may be a sentence: `the password "field"`.
    const isProse = name.name[0] !== "-" && /[a-z] $/.test(before) && !/(?:define|set|with|encrypted) $/i.test(before);
    const isQuoted = /["']/.test(search.text[end] as string);
    // Two quoted words in a row may be the labels of a block.
    if (isQuoted && /^[a-z]/.test(name.name)) return;
    readValue(search, end + Number(isQuoted), isProse ? atMost(suspicion, Suspicion.Medium) : suspicion, name.name);
  }
}

/** A third item makes a list of it, as in `{"password", "email", "name"}`. */
function readPaired(search: SecretSearch, { name, suspicion }: Name, position: number, before: string): void {
  const value = search.quotedAt(skip(search, WRAPPERS, position));
  const isList = (value && search.match(/[ \t]*,/y, value.end)) || /\{\s*["'][\w.:-]*$/.test(before);
  readValue(search, position, isList ? atMost(suspicion, Suspicion.Medium) : suspicion, name);
}

function readAssigned(search: SecretSearch, { name, suspicion }: Name, position: number, isEntry: boolean): void {
  // `password: "Passwort"` is a label.
  if (isEntry && search.match(/[ \t]*["'][A-Z][a-z]+["']/y, position)) return;
  // After `password:` or `PASSWORD=` at the end of a line, only an indented line goes on.
  if (search.match(/[ \t]*\r?\n(?![ \t])/y, position)) return;
  if (readValue(search, position, suspicion, name)) return;
  if (search.match(LIST_OPENING, position))
    readList(search, LIST_OPENING.lastIndex, atMost(suspicion, Suspicion.Medium));
  else if (suspicion > Suspicion.Low) readExpression(search, position, suspicion, name);
}

/** A literal, with those that are joined to it. False when something else stands there. */
function readValue(search: SecretSearch, position: number, suspicion: Suspicion, name: string): boolean {
  const first = search.quotedAt(skip(search, WRAPPERS, position));
  if (!first) return false;
  const parts = [first];
  for (let last = first; parts.length < MAX_PARTS; parts.push(last)) {
    const joiner = search.match(JOINER, last.end)?.[0] ?? "";
    // Without an operator or brackets, a literal on the next line is another statement.
    const isJoined = /\S/.test(joiner) || (joiner.includes("\n") && search.match(/\s*\(|\r?\n/y, position));
    const next = isJoined ? search.quotedAt(last.end + joiner.length) : undefined;
    if (!next) break;
    last = next;
  }
  const isFragment = search.match(JOINS_CODE, (parts.at(-1) as Quoted).end) !== null;
  const level = isFragment ? atMost(suspicion, Suspicion.Medium) : suspicion;
  if (parts.some((part) => search.judge(part, level, name))) for (const { data } of parts) search.found.push(...data);
  return true;
}

function readList(search: SecretSearch, position: number, suspicion: Suspicion): void {
  let item = search.quotedAt(position);
  for (let count = 0; item && count < MAX_PARTS; count++) {
    search.judge(item, suspicion);
    item = search.match(LIST_SEPARATOR, item.end) ? search.quotedAt(LIST_SEPARATOR.lastIndex) : undefined;
  }
}

/** The literals in the rest of the line. A default is a value; any other must look like one: `decode("…")`. */
function readExpression(search: SecretSearch, position: number, suspicion: Suspicion, name: string): void {
  const { text } = search;
  const home = search.literalAt(position - 1);
  if (home?.kind === "string") return;
  let depth = 0;
  for (let at = position; at < Math.min(text.length, position + MAX_EXPRESSION); at++) {
    const character = text[at] as string;
    if (character === "(" || character === "[") depth++;
    else if (character === ")" || character === "]") depth--;
    if (depth < 0 || "\n;{}#".includes(character) || (character === "," && depth === 0)) return;
    if (!"\"'`".includes(character)) continue;
    const value = search.quotedAt(at);
    if (!value) return;
    const lead = text.slice(position, at);
    const isDefault = ENDS_IN_FALLBACK.test(lead) || /env[\w.]*\(\s*["']\w+["'],\s*$/i.test(lead);
    const isKey = /(?:\[|(?:get|env|fetch|value|param|query|input)\w*\()$/i.test(lead);
    if (!isKey) search.judge(value, isDefault ? suspicion : lowered(suspicion), name);
    at = value.end - 1;
  }
}

function skip(search: SecretSearch, pattern: RegExp, position: number): number {
  return position + (search.match(pattern, position)?.[0].length ?? 0);
}
