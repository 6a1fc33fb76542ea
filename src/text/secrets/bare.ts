// Finds a named credential that has no quotes of its own: in a connection string, a shell's word, a comment, a tag.

import { dataIn, type Literal } from "./literals.ts";
import type { Name } from "./named.ts";
import { atMost, isSecretWord, Suspicion, wordsOfName } from "./names.ts";
import type { SecretSearch } from "./search.ts";
import { isCredential, looksRandom } from "./values.ts";

/** Whether there was one. */
export function addBareValue(search: SecretSearch, name: Name): boolean {
  const found = search.match(BARE, name.end);
  if (!found) return addNumber(search, name);
  const operator = found[1] as string;
  const start = name.end + operator.length;
  const value = (found[2] as string).replace(/[.:]+$/, "");
  const end = start + value.length;
  // The cheap test first: most of these are code, and asking the tree costs more.
  if (!isCredential(value, name.suspicion, name.name) || search.match(GOES_ON_AS_CODE, end))
    return addNumber(search, name);
  const literal = search.literalAt(start);
  if (!literal) return addNumber(search, name);
  // A name in code has its value in quotes, and `password=b"…"` is no bare `b`.
  if (literal.kind === "string" && literal.start >= name.end) return false;
  const [data] = dataIn(literal, { start, end });
  if (data?.start !== start || data.end !== end) return false;
  if (!isCredential(value, suspicionIn(search, literal, name, operator, value), name.name)) return false;
  search.found.push(data);
  return true;
}

const BARE =
  /(=|:[-=]?|>|[ \t]{0,8}[:=][ \t]{1,8}|[ \t]{1,8})([^\s"'`;&,(){}[\]<>\\|=$-][^\s"'`;&,(){}[\]<>\\|]{2,511})/y;
const GOES_ON_AS_CODE = /[([{]|["'`][\w$]/y;
const NUMBER = /["']?(?:[ \t]*:[ \t]*\w+)?[ \t]*(?:[:=]|[:=]=)[ \t]*(?=(\d{6,40})(?![\w.]))/y;

/** What the form adds to the name, or takes from it. */
function suspicionIn(search: SecretSearch, { kind }: Literal, name: Name, operator: string, value: string): Suspicion {
  const { suspicion } = name;
  const before = search.before(name.start);
  const end = name.end + operator.length + value.length;
  const isFlag = name.name.startsWith("-");
  const isVariable = name.name === name.name.toUpperCase();
  if (operator === ">") return /<[\w:]*$/.test(before) && search.match(/<\//y, end) ? suspicion : Suspicion.None;
  // `${DB_PASSWORD:-…}` and `${db.password:…}`.
  if (/\$\{[\w.]*$/.test(before)) return operator.startsWith(":") ? suspicion : Suspicion.None;
  if (operator.trim() === "") {
    const isSentence = kind !== "word" && !search.match(/["'`]|[ \t]*(?:\r?\n|$|[-\\|;&])/y, end);
    if (isFlag) return /^[A-Z_]+$/.test(value) || isSentence ? atMost(suspicion, Suspicion.Medium) : suspicion;
    if (/(?:^|\n)(?:ENV|ARG) $/.test(before) || name.name === "requirepass") return suspicion;
    return kind !== "word" && suspicion === Suspicion.High && /\bpassword$/i.test(name.name)
      ? Suspicion.Low
      : Suspicion.None;
  }
  if (operator === "=" && (kind === "word" || isFlag)) return suspicion;
  if (operator === "=" && kind === "string" && !/[(,] ?$/.test(before)) return suspicion;
  // What is left may be code in a comment, a string or a file without a grammar: `login(password=password1)`.
  if (looksRandom(value)) return suspicion;
  // A label in a catalog of messages.
  if (/^[A-Z][a-z]+$/.test(value) && !isVariable) return Suspicion.None;
  const endsLine = search.match(/[ \t]*(?:\r?\n|$|\\|#)/y, end) !== null;
  if (operator === "=" && isVariable) return suspicion;
  if (operator === "=" && /;$/.test(before)) return suspicion;
  const namesVariable = /^[A-Za-z_][\w.]*$/.test(value) && wordsOfName(value).some(isSecretWord) && !/\d\d/.test(value);
  if (namesVariable || (kind === "unparsed" && !endsLine && operator !== "=")) return Suspicion.None;
  if (operator === ":") return atMost(suspicion, Suspicion.Low);
  const isSetting = endsLine && /(?:^|\n)[\s#-]*[\w.]*$/.test(before) && (isVariable || operator === "=");
  return isSetting || /^\d{6,}$/.test(value) ? suspicion : atMost(suspicion, Suspicion.Medium);
}

/** `password = 12345678`. A limit or an error's code has a name that says less. */
function addNumber(search: SecretSearch, { name, end, suspicion }: Name): boolean {
  const found = suspicion === Suspicion.High && /pass|pwd/i.test(name) ? search.match(NUMBER, end) : null;
  if (!found) return false;
  const start = end + found[0].length;
  search.found.push({ start, end: start + (found[1] as string).length });
  return true;
}
