// What the adapters share: a file's lines, and turning a resolved name into edges between the request's symbols.

import { isAbsolute } from "node:path";
import { pathFrom } from "../../project/paths.ts";
import { readScannedFile } from "../../scan/read.ts";
import type { ProvidedFile, ProvidedSymbol } from "../../store/provided.ts";
import { decodeText } from "../../text/decode.ts";
import type { ProvidedEdge, ProviderRequest } from "../protocol.ts";
import { SymbolTable } from "../symbols.ts";

/** A name where it is used. */
export interface NameUse {
  readonly kind: ProvidedEdge["kind"];
  readonly path: string;
  readonly line: number;
  readonly name: string;
  /** The text of the line up to the name, and from its end. */
  readonly before: string;
  readonly after: string;
}

/** Where a tool says that a name is declared: at a symbol, in a dependency, or at something that is no symbol. */
export type Meaning = ProvidedSymbol | "external" | undefined;

const MAX_CANDIDATES = 4;
const INSTALLED = /(^|\/)(node_modules|site-packages)\//;
/** An opening bracket, after any type arguments or a macro's mark. */
const CALL = /^\s*(?:(?:::)?<[^;=()]*>\s*)?\(|^!\s*[([{]/;

export class Collector {
  readonly edges: ProvidedEdge[] = [];
  readonly table: SymbolTable;
  /** Those in the provider's languages. */
  readonly files: readonly ProvidedFile[];
  /** Of the symbols in them. Another name can lead to a symbol only as an alias. */
  readonly names: ReadonlySet<string>;

  constructor(
    readonly request: ProviderRequest,
    private readonly evidence: string,
  ) {
    const { languages, files, symbols } = request;
    this.table = new SymbolTable(symbols);
    this.files = files.filter(({ language }) => languages.length === 0 || languages.includes(language));
    const paths = new Set(this.files.map(({ path }) => path));
    this.names = new Set(symbols.filter(({ path }) => paths.has(path)).map(({ name }) => name));
  }

  /** Nothing if the file has gone since the request. */
  linesOf(path: string): string[] | undefined {
    try {
      return decodeText(readScannedFile(this.request.root, path)).split("\n");
    } catch {
      return undefined;
    }
  }

  pathOf(file: string): string {
    return pathFrom(this.request.root, file);
  }

  /** The meaning of a declaration of `name`. Build output that is not indexed may stand for a source, so it has none. */
  declaredAt(path: string, line: number, name: string | undefined): Meaning {
    if (!this.table.file(path))
      return path.startsWith("../") || isAbsolute(path) || INSTALLED.test(path) ? "external" : undefined;
    const [symbol, other] = this.table
      .declaredOn(path, line)
      .filter((each) => name === undefined || each.name === name);
    return other ? undefined : symbol;
  }

  /** Several meanings give uncertain edges. With none, our own edges stand. */
  add({ before, after, ...site }: NameUse, meanings: readonly Meaning[]): void {
    const targets = [...new Set(meanings.filter((meaning) => typeof meaning === "object"))];
    if (targets.length === 0) {
      const isExternal = meanings.length > 0 && meanings.every((meaning) => meaning === "external");
      if (!isExternal || !this.names.has(site.name)) return;
      // It would also speak for another use of the name on the line, which the tool may not have resolved.
      if (!wordsOf(`${before} ${after}`).includes(site.name)) this.edges.push({ ...site, to: null });
      return;
    }
    if (targets.length > MAX_CANDIDATES) return;
    const from = this.sourceOf({ before, after, ...site });
    const certain = new Set(meanings).size === 1;
    const evidence = certain ? this.evidence : `${this.evidence}, one of several`;
    for (const { id } of targets)
      this.edges.push({ ...site, ...(from && { from: from.id }), to: id, certain, evidence });
  }

  /** Lines alone do not tell whose a site is where a symbol begins, or where two share the line. */
  private sourceOf({ kind, path, line, before }: NameUse): ProvidedSymbol | undefined {
    const declared = this.table.declaredOn(path, line);
    const [first] = declared;
    const [owner, other] = this.table.innermost(path, line);
    if (!first) return other ? owner : undefined;
    // A field that a method declares does not take the method's code.
    if (first.kind === "field" && owner && owner.start < line && owner.id !== first.parent) return owner;
    const words = wordsOf(before);
    const begun = declared.filter(({ name }) => words.includes(name));
    const open = begun.findLast((symbol) => symbol.end > line || !isClosed(before.slice(before.indexOf(symbol.name))));
    // What stands before a declaration's name is its type or its decorator, unless it is a call that holds it.
    if (begun.length === 0)
      return kind === "references" || /^\s*@/.test(before) ? first : this.table.withId(first.parent);
    return open ?? this.table.withId(first.parent);
  }
}

/** For tools that say only where a name is used. */
export function kindBefore(rest: string): "calls" | "references" {
  return CALL.test(rest) ? "calls" : "references";
}

function wordsOf(text: string): string[] {
  return text.split(/[^\p{L}\p{N}_$#]+/u);
}

/** Whether a declaration that starts `text` has ended within it. */
function isClosed(text: string): boolean {
  let depth = 0;
  for (const [mark] of text.matchAll(/[([{}\]);]/g)) {
    if (mark !== ";") depth += "([{".includes(mark) ? 1 : -1;
    if (depth < 0 || (depth === 0 && mark === ";")) return true;
  }
  return false;
}
