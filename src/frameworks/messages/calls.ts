// Calls that translate a key: i18next, vue-i18n, next-intl, ngx-translate, Transloco, Laravel, Symfony, gettext, Spring
// and the like, which share a few names.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { TEMPLATE_LANGUAGES } from "../../model/templates.ts";
import { argumentsOf, literalOf, recordOf } from "../shared/literals.ts";
import { RUBY_LANGUAGES } from "../shared/ruby.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { perFile } from "../shared/view.ts";
import { textOfFile, writtenIn } from "../shared/written.ts";
import { keysIn, useMessage } from "./keys.ts";

export const messageCalls: Framework = {
  id: "message-calls",
  languages: [
    ...SCRIPT_LANGUAGES,
    ...["vue", "svelte", "astro", "python", "php", "go", "java", "kotlin", "elixir", "rust", "dart"],
    ...TEMPLATE_LANGUAGES.filter((id) => !RUBY_LANGUAGES.includes(id)),
    ...["twig", "liquid"],
    ...["twig", "liquid"],
  ],
  mayApply: (_, text) => MAY_TRANSLATE.test(text),
  read(file) {
    const inMarkup = IN_MARKUP[file.language];
    const read = new Set<number>();
    for (const call of callsIn(file)) for (const position of readCall(file, call)) read.add(position);
    for (const { start, groups } of writtenIn(file, KEY_ATTRIBUTE))
      useMessage(file, "keys", [withNamespace(groups.find(Boolean) as string)], start);
    for (const { start, groups } of inMarkup ? writtenIn(file, inMarkup) : [])
      useMessage(file, "keys", [groups[0] as string], start);
    if (read.size === 0) return;
    // Beside such calls, a key is often kept for later: `{ label: "menu.open" }`.
    for (const { start, groups } of writtenIn(file, DOTTED))
      if (!read.has(start)) useMessage(file, "keys", [groups[1] as string], start, true);
  },
};

const MAY_TRANSLATE =
  /\b(?:[tT][cs]?|tr|_[_t]?)\(|[tT]rans(?:l[ao]|_choice|\b)|i18n|gettext|[lL]ocali[zs]e|\blang\(|Lang::|[tg]Message|\.reject|paraglide|rinter\.| th:|:message |[#"]\{\w+\.|\bt ["']|\| t\b|[bB]undle/;
const TRANSLATES = /^(?:\$?t[cems]?|T[cs]?|[tT]r|\$?_|__|_t|\$?trans(?:_choice)?|[tT]ranslate|transloco|lang|i18n)$/;
/** Names that translate only on an object that says so, as in `translate.instant("a")` and `Lang::get("a")`. */
const ASKS =
  /^(?:get|has|choice|instant|stream|selectTranslate|getMessage|getString|Print|Printf|Plural|[lL]ocalize|format)$/;
const TRANSLATOR = /transl|i18n|locali[sz]|^\\?Lang$|messageSource|bundle|printer/i;
/** The project's own, as `NewLocalizedError(err, "error.gone")`. Any argument may be the key. */
const WRAPPER = /[lL]ocali[sz]ed|[tT]ranslat(?:ed|ion|able)|[iI]18n/;
/** By the letters before `gettext`: a domain and a context each come before the key. */
const GETTEXT = /^\$?u?(d?)(p?)n?(p?)gettext(?:_lazy|_noop)?$/;
/** The short names that gettext shares with other libraries. */
const MAY_BE_GETTEXT = /^(?:_|__|trans|translate)$/;
const KEY_ATTRIBUTE =
  /\b(?:i18nKey|keypath|v-t|transloco|translate)=["']{1,2}([\w.:-]+)["']|<FormattedMessage\s+id="([^"\n]+)"|\bmessage ?= ?"\{([\w.-]+)\}"/g;
const FILTERED = /["']([^"'\n]{1,200})["'] ?\| ?(?:trans|t)\b/g;
/** The tags of JSP, Thymeleaf's `#{key}`, and the filters of languages whose readers yield no calls for them. */
const IN_MARKUP: Readonly<Record<string, RegExp>> = {
  jsp: /<(?:fmt|spring):message\s+(?:key|code)="([\w.-]+)"/g,
  thymeleaf: /#\{([\w.-]+)[}(]/g,
  twig: FILTERED,
  liquid: FILTERED,
};
const DOTTED = /(["'])([A-Za-z][\w-]*(?:\.[\w-]+)+)\1/g;
const HOOK = /^(?:use|get|getFixed)(?:Translations?|T|ScopedI18n)$/;
const hooksIn = perFile((file) => file.callsNamed((name) => HOOK.test(name)));

const ANY_NAME = new RegExp(
  [TRANSLATES, ASKS, WRAPPER, GETTEXT, /^(?:reject|rejectValue|formatMessage)$/].map(({ source }) => source).join("|"),
);
/** A template's filters and tags start with a sign. */
const SIGN = /^[|%@]/;

function callsIn(file: FileView): readonly CallView[] {
  return textOfFile(file).includes("paraglide")
    ? file.calls
    : file.callsNamed((name) => ANY_NAME.test(name.replace(SIGN, "")));
}

/** Returns the positions of the keys that it has read. */
function readCall(file: FileView, call: CallView): number[] {
  const name = call.name.replace(SIGN, "");
  if (call.receiver && isParaglide(file, call)) useMessage(file, "keys", [name], call.namePosition);
  if (call.args.length === 0) return name === "tr" ? usePlain(file, call, keysIn(file, call.receiver)) : [];
  const gettext = GETTEXT.exec(name);
  if (gettext || MAY_BE_GETTEXT.test(name)) {
    const skipped = gettext?.slice(1).filter(Boolean).length ?? 0;
    for (const [key, position] of keysIn(file, call.args[skipped])) useMessage(file, "gettext", [key], position);
  }
  return usePlain(
    file,
    call,
    keyArguments(file, call, name).flatMap((each) => keysIn(file, each)),
  );
}

function keyArguments(file: FileView, { args, receiver }: CallView, name: string): readonly TextRange[] {
  if (TRANSLATES.test(name)) return args.slice(0, 1);
  if (name === "reject") return receiver && /(?:errors|result)$/i.test(file.text(receiver)) ? args.slice(0, 1) : [];
  if (name === "rejectValue") return args.slice(1, 2);
  if (name === "formatMessage") return [recordOf(file, args[0]).get("id") ?? []].flat();
  if (ASKS.test(name)) return receiver && TRANSLATOR.test(file.text(receiver).slice(-60)) ? args.slice(0, 1) : [];
  return WRAPPER.test(name) && !HOOK.test(name) ? args : [];
}

function usePlain(file: FileView, call: CallView, keys: readonly [string, number][]): number[] {
  if (keys.length === 0) return [];
  const origin = call.receiver ? undefined : file.originOf(call.callee);
  const hook = origin && origin.kind !== "parameter" ? hookOf(file, call) : undefined;
  const scopes = hook ? scopesOf(file, hook) : [""];
  const namespace = literalOf(file, recordOf(file, call.args[1]).get("ns"));
  // A function of this file may be anything, and so may a call that only sounds as if it translated.
  const isGuess =
    (origin?.kind === "symbol" && !!origin.symbol.function) || (WRAPPER.test(call.name) && !keys[0]?.[0].includes("."));
  for (const [key, position] of keys) {
    const own = namespace ? `${namespace}.${key}` : withNamespace(key);
    useMessage(file, "keys", own === key ? scopes.map((scope) => scope + key) : [own, key], position, isGuess);
  }
  return keys.map(([, position]) => position);
}

/** The last hook before a call that gives the callee, as `const { t } = useTranslation()` does. */
function hookOf(file: FileView, { name, start }: CallView): CallView | undefined {
  return hooksIn(file).findLast((hook) => {
    const before = hook.start < start ? file.text({ start: Math.max(0, hook.start - 80), end: hook.start }) : "";
    return /(?:const|let|var) ([^=;]+)= (?:await )?$/
      .exec(before)?.[1]
      ?.split(/[^\w$]+/)
      .includes(name);
  });
}

/** What comes before each key after `useTranslation("shop", { keyPrefix: "cart" })` or `useTranslations("Cart")`. */
function scopesOf(file: FileView, hook: CallView): string[] {
  const [first, second] = argumentsOf(file, hook.args).positional;
  const name = literalOf(file, recordOf(file, first).get("namespace") ?? first);
  const keyPrefix = literalOf(file, recordOf(file, second).get("keyPrefix"));
  const prefix = keyPrefix ? `${keyPrefix}.` : "";
  if (!name) return [prefix];
  // A project with one catalog need not name the file after its namespace.
  return /^(?:translations?|common)$/.test(name) ? [`${name}.${prefix}`, prefix] : [`${name}.${prefix}`];
}

/** i18next's `shop:cart.title` is filed as `shop.cart.title`. */
function withNamespace(key: string): string {
  return key.replace(/^([\w-]+):(?=\w)/, "$1.");
}

/** Paraglide compiles each message to a function of its key's name, in a folder that is seldom committed. */
function isParaglide(file: FileView, { receiver }: CallView): boolean {
  if (!receiver || receiver.end - receiver.start > "messages".length) return false;
  return /^(?:m|messages)$/.test(file.text(receiver)) && /paraglide/.test(file.importOf(receiver)[0] ?? "");
}
