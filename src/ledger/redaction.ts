// Blanks the credentials in a command or a note. What tells one check from another stays: test ids, paths, plain options.

import { Suspicion, suspicionOf } from "../text/secrets/names.ts";
import { looksRandom, mixesDigits } from "../text/secrets/values.ts";
import { redactSecrets } from "../text/secrets.ts";

/** Stricter than the rules for source, since nobody edits a ledger: a secret's name hides its value, whatever that is. */
export function redactLine(line: string): string {
  const unless = (isKept: boolean, all: string, lead: string): string => (isKept ? all : lead + BLANK);
  return redactSecrets(line, BLANK)
    .replace(URL_USER, `$1${BLANK}`)
    .replace(ASSIGNMENT, (all, lead, name, value) => unless(!isSecret(name) && isPlain(name, value), all, lead))
    .replace(PARAMETER, (all, lead, name) => unless(!isSecret(name), all, lead))
    .replace(HEADER, (all, lead, name) => unless(!isSecret(name), all, lead))
    .replace(OPTION, (all, lead, name) => unless(!isSecret(name) || SWITCH.test(name), all, lead))
    .replace(USER_OPTION, `$1${BLANK}`)
    .replace(PREFIXED_TOKEN, BLANK)
    .replace(LONG_WORD, (word) => (looksRandom(word) ? BLANK : word))
    .replace(/\*{4,}/g, BLANK);
}

const BLANK = "***";
const VALUE = `(?:"[^"]*"?|'[^']*'?|[^\\s"'])+`;
/** `NAME=value` as a word or an option's value, `-Dname=value`, and PowerShell's `$env:NAME = value`. */
const ASSIGNMENT = new RegExp(
  `((?:^|[\\s"'=(\`])(?:-[DP]|\\$env:)?([A-Za-z_][\\w.]*)(?:=|(?<=\\$env:\\w+) = ?))(${VALUE})`,
  "g",
);
/** In a query or a connection string. */
const PARAMETER = /([?&;,:] ?([\w.-]+)=)[^\s&;"']+/g;
/** With a space after the colon or quotes around the name, unlike `auth::login` and `test:auth:unit`. */
const HEADER = new RegExp(
  `((?<![\\w:./-])([\\w-]+)(?:\\\\?["']: ?|: | = |(?<=(?:-H|--header) ["']?[\\w-]+):)(?:Bearer |Basic |[Tt]oken )?)(?:(?<=["'][\\w-]+: ?)[^"']+|${VALUE})`,
  "g",
);
const OPTION = new RegExp(`((?:^| )--?([\\w.-]+)(?:=| (?!-)))${VALUE}`, "g");
/** These take no value. */
const SWITCH = /^(?:no|skip|with|without|ask|use)-/;
const USER_OPTION = new RegExp(`((?:^| )(?:-u|--user) (?=[^\\s:]+:[^\\s:])(?!\\d+:\\d+ ))${VALUE}`, "g");
const URL_USER = /(:\/\/)[^\s/]+(?=@)/g;
/** As in `ghp_…`, however regular the rest looks. */
const PREFIXED_TOKEN = /\b(?!test_|spec_)[a-z]{2,6}_(?=[A-Za-z]*\d)[A-Za-z0-9]{30,}/g;
const LONG_WORD = /[A-Za-z0-9+]{20,}/g;
const PATH = /^(?:[.~]{0,2}|[a-z_-]{3,})\/[\w./:-]*$/;
/** Names whose values choose tests or a mode. */
const SELECTOR =
  /(?:tests?|specs?|filters?|only|grep|cases?|suites?|name|category|targets?|env|mode|level|log|profiles?|features|arch|os|module)$/i;
const COMMON_VALUE =
  /^(?:\d{1,5}|true|false|yes|no|on|off|test|dev|development|production|debug|release|pg|postgres(?:ql)?|mysql|mariadb|sqlite3?|chrom(?:e|ium)|firefox|webkit)$/i;

function isSecret(name: string): boolean {
  return suspicionOf(name) !== Suspicion.None || /cookie$/i.test(name);
}

/** A variable of any name may hold a password, so its value is kept only when it is plainly something else. */
function isPlain(name: string, value: string): boolean {
  // An address has lost its credentials by now.
  if (PATH.test(value) || COMMON_VALUE.test(value) || value.includes(BLANK)) return true;
  if (looksRandom(value)) return false;
  return SELECTOR.test(name) || (/[a-z]/.test(name) && !mixesDigits(value));
}
