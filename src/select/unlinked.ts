// The uses of a name that resolution linked to nothing: the receiver's type is unknown, the callee is a library's, or
// its definition is gone. The search index tells which files mention the name, and their facts tell where.

import { EDGE_KINDS, type GraphSymbol, KIND_CATEGORIES } from "../model/graph.ts";
import { byPosition, byRole, compareText } from "../model/order.ts";
import { termsOfWord, wordsOf } from "../text/terms.ts";
import { type Listing, listing } from "./listing.ts";
import { type NamedSite, type StoredFacts, sitesNaming } from "./named-sites.ts";
import type { IndexedFile, IndexReader } from "./reader.ts";

export interface NameReader {
  /** Every distinct name, in no order. */
  names(): string[];
  /** The files whose resolution looked up a key. */
  filesAsking(key: number): number[];
  factsOf(fileId: number): StoredFacts | undefined;
}

export interface Unlinked {
  readonly sites: readonly { readonly symbol: GraphSymbol; readonly name: string; readonly line: number }[];
  /** False when more files mention the name than were read. */
  readonly isComplete: boolean;
}

/** As an answer lists them. */
export type Unresolved = Listing<Unlinked["sites"][number]> & Pick<Unlinked, "isComplete">;

export interface UnlinkedOptions {
  readonly inFile: (file: IndexedFile) => boolean;
  readonly atSite: (site: NamedSite) => boolean;
}

export function findUnlinked(
  reader: IndexReader,
  nameReader: NameReader,
  names: readonly string[],
  { inFile, atSite }: UnlinkedOptions,
): Unlinked {
  const files = filesMentioning(reader, names).filter(inFile);
  const wanted = new Set(names);
  const sites = files
    .slice(0, MAX_FILES)
    .flatMap((file) => {
      const facts = nameReader.factsOf(file.id);
      return facts ? sitesNaming(facts, wanted) : [];
    })
    .filter(atSite);
  const edges = reader.edgesFrom([...new Set(sites.map(({ source }) => source))], EDGE_KINDS);
  const byLine = Map.groupBy(edges, ({ source, line }) => `${source} ${line}`);
  // An import can give a symbol another name, so any edge on its line may be the one.
  const isLinked = ({ source, line, name, form }: NamedSite): boolean =>
    (byLine.get(`${source} ${line}`) ?? []).some(
      ({ target }) => form === "imported" || reader.symbol(target).name === name,
    );
  const loose = sites
    .filter((site) => !isLinked(site))
    .map(({ source, name, line }) => ({ symbol: reader.symbol(source), name, line }))
    .sort((a, b) => byRole(a.symbol, b.symbol) || byPosition(a.symbol, b.symbol) || a.line - b.line);
  return { sites: loose, isComplete: files.length <= MAX_FILES };
}

/** `guessers` are the files that looked for a method of this name on a receiver of unknown type. */
export function unlinkedCallsOf(
  reader: IndexReader,
  nameReader: NameReader,
  { name, kind, path, qualifiedName }: GraphSymbol,
  { guessers, inFile }: Pick<UnlinkedOptions, "inFile"> & { readonly guessers: ReadonlySet<number> },
): Unresolved {
  const owners = new Set(`${path}.${qualifiedName}`.split(/[./]/));
  const isValue = (text: string): boolean =>
    reader
      .named([text])
      .some((each) => each.name === text && KIND_CATEGORIES[each.kind] === "value" && each.kind !== "variant");
  const atSite = (site: NamedSite): boolean => {
    if (!["calls", "instantiates", "renders"].includes(site.kind)) return false;
    if (site.form !== "member") return kind !== "method" && kind !== "property";
    // What remains is called through a type or a module that is not the subject's.
    const { qualifier, source } = site;
    return !qualifier || owners.has(qualifier) || guessers.has(reader.fileIdOf(source)) || isValue(qualifier);
  };
  const { sites, isComplete } = findUnlinked(reader, nameReader, [name], { inFile, atSite });
  return { ...listing(sites, MAX_UNRESOLVED), isComplete };
}

const MAX_UNRESOLVED = 3;
const MAX_FILES = 150;

function filesMentioning(reader: IndexReader, names: readonly string[]): IndexedFile[] {
  const terms = names.map((name) => wordsOf(name).flatMap(termsOfWord).at(-1));
  // A name such as `do` or `x` is no search term, so any file may use it.
  if (terms.includes(undefined)) return reader.files().toSorted(byRole);
  const ids = [...new Set(terms)]
    .flatMap((term) => reader.postings(term as string))
    .flatMap(({ occurrences, symbols }) => (occurrences.body > 0 ? symbols : []))
    .map((id) => reader.fileIdOf(id));
  return [...new Set(ids)].map((id) => reader.file(id)).sort((a, b) => byRole(a, b) || compareText(a.path, b.path));
}
