// The entries of a message catalog in each format, in source order.

import type { TextRange } from "../../model/language.ts";
import { type CatalogFormat, isLocale } from "../../text/catalogs.ts";
import { propertyKeys } from "../properties/index.ts";
import { jsonKeys, type KeyEntry } from "../shared/json-keys.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { attributeOf, type Tag, visitXml } from "../xml/tags.ts";
import { yamlKeys } from "../yaml/tokenize.ts";

export interface MessageEntry extends KeyEntry {
  /** Where its text stands, if not in its own range. */
  readonly source?: TextRange | undefined;
}

export const CATALOG_READERS: Readonly<Record<CatalogFormat, (text: string) => readonly MessageEntry[]>> = {
  json: jsonKeys,
  yaml: (text) => withoutLocale(text, yamlKeys(text).all),
  php: phpEntries,
  properties: (text) => propertyKeys(text).all,
  gettext: gettextEntries,
  android: (text) => namedElements(text, ({ name }) => /^(?:string|plurals|string-array)$/.test(name)),
  apple: (text) => (/^\s*\{/.test(text) ? stringCatalogEntries(text) : stringsEntries(text)),
  // A form's file also has its sizes and pictures, which have a type, and its controls, as `>>button.Name`.
  resx: (text) =>
    namedElements(
      text,
      (tag) =>
        tag.name === "data" &&
        !tag.attributes.some(({ name }) => name.endsWith("type")) &&
        !/^(?:>|&gt;)/.test(textOf(text, attributeOf(tag, "name"))),
    ),
  // `@title` describes `title`.
  arb: (text) => jsonKeys(text).filter(({ name, parent }) => !parent && text[name.start] !== "@"),
};

const PHP_TOKEN = /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|\/\/[^\n]*|#[^\n]*|\/\*.*?(?:\*\/|$)|=>|[[\](),]|\w+/gs;
const GETTEXT_LINE = /^(msgid|msgstr|msgid_plural|)(?:\[\d+\])?[ \t]*"(.*)"/dgm;
const STRINGS_ENTRY = /\/\*.*?(?:\*\/|$)|\/\/[^\n]*|(?:"((?:[^"\\]|\\.)*)"|(\w+))(\s*=\s*"(?:[^"\\]|\\.)*"\s*;)?/dgs;

/** Rails puts a file's keys below its locale. */
function withoutLocale(text: string, entries: readonly KeyEntry[]): readonly KeyEntry[] {
  const roots = entries.filter(({ parent }) => !parent);
  return roots.every(({ name }) => isLocale(textOf(text, name))) && roots.length < entries.length
    ? entries.filter(({ parent }) => parent)
    : entries;
}

function phpEntries(text: string): KeyEntry[] {
  const entries: KeyEntry[] = [];
  const levels: { readonly owner: KeyEntry | undefined; entry?: KeyEntry & { end: number } }[] = [];
  let last: TextRange = { start: 0, end: 0 };
  for (const { 0: token, index: start } of text.matchAll(PHP_TOKEN)) {
    if (token[0] === "/" || token[0] === "#") continue;
    if (token === "]" || token === ")") levels.pop();
    const level = levels.at(-1);
    const end = start + token.length;
    if (token === "[" || token === "(") levels.push({ owner: level?.entry ?? level?.owner });
    else if (level && token === ",") level.entry = undefined;
    else if (level?.entry) level.entry.end = end;
    else if (level && token === "=>" && /["']/.test(text[last.start] ?? "")) {
      level.entry = { start: last.start, end, name: { start: last.start + 1, end: last.end - 1 }, parent: level.owner };
      entries.push(level.entry);
    }
    last = { start, end };
  }
  return entries;
}

/** A key is its `msgid`, which may go on over several lines. The header has an empty one. */
function gettextEntries(text: string): KeyEntry[] {
  const entries: (KeyEntry & { end: number; label: string })[] = [];
  let field = "";
  for (const line of text.matchAll(GETTEXT_LINE)) {
    const end = line.index + line[0].length;
    field = line[1] || field;
    if (line[1] === "msgid")
      entries.push({ start: line.index, end, name: groupRange(line, 2) as TextRange, label: "" });
    const entry = entries.at(-1);
    if (entry) entry.end = end;
    if (entry && field === "msgid") entry.label += line[2];
  }
  return entries.filter(({ label }) => label !== "");
}

function namedElements(text: string, isEntry: (tag: Tag) => boolean): KeyEntry[] {
  const entries: KeyEntry[] = [];
  let open: Tag | undefined;
  visitXml(text, (tag) => {
    if (tag.kind === "open" && isEntry(tag)) open = tag;
    if (tag.kind !== "close" || tag.name !== open?.name) return;
    const name = attributeOf(open, "name");
    if (name) entries.push({ start: open.start, end: tag.end, name });
    open = undefined;
  });
  return entries;
}

function stringsEntries(text: string): KeyEntry[] {
  return [...text.matchAll(STRINGS_ENTRY)].flatMap((match) => {
    const name = match[3] && (groupRange(match, 1) ?? groupRange(match, 2));
    return name ? { start: match.index, end: match.index + match[0].length, name } : [];
  });
}

/** An `.xcstrings` file has every locale below each key. A key is its own line, with the source locale's text. */
function stringCatalogEntries(text: string): MessageEntry[] {
  const all = jsonKeys(text);
  const isNamed = (entry: KeyEntry | undefined, name: string): boolean => textOf(text, entry?.name) === name;
  const locale = /"sourceLanguage"\s*:\s*"([^"]*)"/.exec(text)?.[1] ?? "en";
  const sources = new Map(all.filter((entry) => isNamed(entry, locale)).map((entry) => [entry.parent?.parent, entry]));
  return all
    .filter(({ parent }) => isNamed(parent, "strings") && !parent?.parent)
    .map((entry) => ({ ...entry, end: entry.name.end + 1, parent: undefined, source: sources.get(entry) }));
}
