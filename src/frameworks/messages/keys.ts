// The two ends of a message: the key in its catalog, and a use of it.

import type { FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { type CatalogFormat, catalogAt } from "../../text/catalogs.ts";
import { literalOf } from "../shared/literals.ts";
import { childRanges, typeOf, unwrapped } from "../shared/nodes.ts";
import { buildModuleOf, wholeKey } from "../shared/settings.ts";

/** The formats of plain keys serve any library. Each of the others is read only by its own. */
export type MessageChannel = "keys" | Exclude<CatalogFormat, "json" | "yaml" | "php" | "properties">;

export const messageCatalogs: Framework = {
  id: "message-catalogs",
  languages: ["catalog"],
  mayApply: () => true,
  read(file) {
    const place = catalogAt(file.path);
    if (!place) return;
    const { format, domain } = place;
    const isPlain = format === "json" || format === "yaml" || format === "php" || format === "properties";
    const channel = `message ${isPlain ? "keys" : format}`;
    const home = format === "properties" ? buildModuleOf(file.path) : undefined;
    const prefixes = !domain || !DOMAINS[format] ? [""] : format === "php" ? [`${domain}.`] : ["", `${domain}.`];
    for (const symbol of file.symbols.slice(1)) {
      const key = normalKey(wholeKey(symbol));
      const handler = { symbol: symbol.index };
      for (const name of new Set([key, format === "json" ? key.replace(PLURAL_FORM, "") : key]))
        for (const prefix of prefixes)
          file.mark({ type: "receive", kind: "message", channel, key: { text: prefix + name }, handler, home });
    }
  },
};

/** Of `keys`, the first that a catalog has counts. */
export function useMessage(
  file: FileView,
  channel: MessageChannel,
  keys: readonly string[],
  position: number,
  isGuess?: boolean,
): void {
  const texts = keys.map((key) => ({ text: normalKey(key) }));
  file.send({ kind: "message", channel: `message ${channel}`, keys: texts, isGuess }, position);
}

/** The key that an argument spells out, or both of `isNew ? "add" : "edit"`, each with its position. */
export function keysIn(file: FileView, range: TextRange | undefined): [key: string, position: number][] {
  if (!range) return [];
  const value = unwrapped(file, range);
  const options = /^(?:ternary|conditional)/.test(typeOf(value)) ? childRanges(value) : [value];
  return options.flatMap((option) => {
    const key = literalOf(file, option);
    return key ? [[key, option.start]] : [];
  });
}

/** The formats in which a use may name the file: `auth.failed`, `common:save`, `Resources.Title`. */
const DOMAINS: Partial<Record<CatalogFormat, true>> = { json: true, php: true, resx: true };
const PLURAL_FORM = /_(?:zero|one|two|few|many|other|plural)$/;

/** A key may be a sentence, which the catalog and the code escape and wrap in their own ways. */
function normalKey(key: string): string {
  return key
    .replace(/\\[nt]|\s/g, " ")
    .replace(/\\|(?<= ) /g, "")
    .trim();
}
