// Variables, fields and tables that hold a URL, and functions that return one, for the requests that name them.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import { recordOf } from "../shared/literals.ts";
import { fieldRange, unwrapped } from "../shared/nodes.ts";
import { onlyResultOf } from "../shared/results.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { URL_NAME, UrlReader } from "./url-reader.ts";

export const clientUrls: Framework = {
  id: "client-urls",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) => MAY_HOLD_URL.test(text),
  read(file) {
    for (const symbol of file.symbols) {
      const value = isNamedForUrls(symbol) && (symbol.function ? onlyResultOf(symbol.function) : symbol.value);
      if (!value) continue;
      const reader = new UrlReader(file, symbol.index);
      const urls = urlsIn(file, reader, value, "", 0);
      if (urls.length === 0 || (!symbol.function && isAssignedAgain(file, symbol))) continue;
      file.mark({ type: "url", symbol: symbol.index, text: Object.fromEntries(urls), holes: reader.holes });
    }
  },
};

const MAY_HOLD_URL =
  /(?:[=:>]|return) (?:`\$\{[^}\n]+\}(?:\/|\$\{\w*(?:[pP]ath|[uU]rl))|`\/\w|[\w.]+ \+ ["'`]\/)|(?:[uU]rl|URL|Route|[pP]ath|[bB]ase|ndpoint)(?:: string)? = (?:["']\/?\w|\w+\.\w)|new URL\(/;
const MAX_DEPTH = 3;
const MAX_LENGTH = 300;

/** A request follows only such names. */
function isNamedForUrls({ name, parent }: SymbolView): boolean {
  return (
    URL_NAME.test(name) ||
    /[A-Z]{3}/.test(name) ||
    (parent?.parent !== undefined && !parent.function && isNamedForUrls(parent))
  );
}

function urlsIn(file: FileView, reader: UrlReader, range: TextRange, keys: string, depth: number): [string, string][] {
  const value = unwrapped(file, range);
  if (file.is(value, "object")) {
    const { entries, positional } = recordOf(file, value);
    if (depth >= MAX_DEPTH || positional.some((each) => file.text(each).startsWith("..."))) return [];
    return entries.flatMap((each) => urlsIn(file, reader, each.value, `${keys}.${each.key}`, depth + 1));
  }
  if (value.end - value.start > MAX_LENGTH || file.functionAt(value)) return [];
  const url = reader.url(value);
  return url !== COMPUTED && /[/\uD800]/.test(url) ? [[keys, url]] : [];
}

function isAssignedAgain(file: FileView, { name, kind, value, nameStart }: SymbolView): boolean {
  if (kind === "constant") return false;
  if (kind !== "field") return file.isReassigned({ start: nameStart, end: nameStart + name.length });
  return file.nodesOf("assignment_expression").some((each) => {
    const left = fieldRange(each, "left");
    return left !== undefined && file.memberAt(left)?.name === name && each.end !== value?.end;
  });
}
