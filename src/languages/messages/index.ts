// Message catalogs in any format. Unlike a key of settings, a message is shown, and found by its text.

import type { Language, TextRange, TokenMatch } from "../../model/language.ts";
import { catalogAt } from "../../text/catalogs.ts";
import { findSecrets } from "../../text/secrets.ts";
import type { KeyEntry } from "../shared/json-keys.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { CATALOG_READERS } from "./formats.ts";

export const messages: Language = {
  id: "catalog",
  title: "Message catalogs",
  extensions: [".po", ".pot", ".arb", ".resx", ".strings", ".xcstrings"],
  takes(path, text) {
    const format = catalogAt(path)?.format;
    return format === "php" ? text === undefined || RETURNS_ARRAY.test(text) : format !== undefined;
  },
  reader: { tokenize },
  syntax: {},
  lookup: { family: "catalog" },
  secretsIn,
};

const MAX_KEYS = 20_000;
const MAX_DEPTH = 24;
const RETURNS_ARRAY = /^(?:<\?php[ \t]+)?return\s*(?:\[|array\s*\()/m;
/** The forms of one message, and what describes it. */
const PART = /^(?:zero|one|two|few|many|other|message|defaultMessage|description|placeholders)$/;
const NAMED_ELEMENT = /<(?:string|data) name="([^"]{1,100})"[^<>]{0,200}>(?:\s{0,40}<value>)?([^<\s"]{4,500})</dg;

function* tokenize(text: string, path: string): Generator<TokenMatch> {
  const entries = CATALOG_READERS[catalogAt(path)?.format ?? "json"](text).slice(0, MAX_KEYS);
  const children = Map.groupBy(entries, ({ parent }) => parent);
  const depths = new Map<KeyEntry | undefined, number>();
  for (const entry of entries) {
    const { start, end, name, label, parent, source } = entry;
    const depth = (depths.get(parent) ?? 0) + 1;
    depths.set(entry, isOneMessage(children.get(entry)?.map((each) => textOf(text, each.name))) ? MAX_DEPTH : depth);
    if (depth > MAX_DEPTH) depths.set(entry, depth);
    else {
      const settings = label ? { name: label.replace(/\s+/g, " ").trim().slice(0, 200) } : undefined;
      yield { captures: { "definition.key": { start, end }, name, source }, settings: { ...settings, symbol: "" } };
    }
  }
}

function isOneMessage(parts: readonly string[] = []): boolean {
  const isPlural = parts.includes("other") && parts.length > 1;
  return (isPlural || parts.includes("defaultMessage")) && parts.every((part) => PART.test(part));
}

/** Apps keep their API keys among their strings: `<string name="maps_api_key">…</string>`. */
function secretsIn(text: string): TextRange[] {
  return [...text.matchAll(NAMED_ELEMENT)]
    .filter(([, name, value = ""]) => /\d/.test(value) && findSecrets(`${name} = "${value}"`).length > 0)
    .map((match) => groupRange(match, 2) as TextRange);
}
