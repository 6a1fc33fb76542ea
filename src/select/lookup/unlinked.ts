// The uses of a name that resolution linked to nothing: the receiver's type is unknown, the callee is a library's, or
// its definition is gone. Resolution has noted which files hold such uses, and their facts tell where.

import { EDGE_KINDS, type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { type Listing, listing } from "../../model/listing.ts";
import type { NameReader } from "../../model/name-reader.ts";
import { byPath, byPosition, byRole } from "../../model/order.ts";
import { type NamedSite, sitesNaming } from "./named-sites.ts";

export interface Unlinked {
  readonly sites: readonly { readonly symbol: GraphSymbol; readonly name: string; readonly line: number }[];
  /** False when more files hold such uses than were read. */
  readonly isComplete: boolean;
}

/** As an answer lists them. */
export type Unresolved = Listing<Unlinked["sites"][number]> & Pick<Unlinked, "isComplete">;

/** The ids of the files in which some use of a name got no edge. */
export type FilesWithUnlinked = (name: string) => number[];

export interface UnlinkedOptions {
  readonly filesWith: FilesWithUnlinked;
  readonly atSite: (site: NamedSite) => boolean;
}

export function findUnlinked(
  reader: IndexReader,
  nameReader: NameReader,
  names: readonly string[],
  { filesWith, atSite }: UnlinkedOptions,
): Unlinked {
  const files = [...new Set(names.flatMap(filesWith))]
    .map((id) => reader.file(id))
    .sort((a, b) => byRole(a, b) || byPath(a, b));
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
  { guessers, filesWith }: Pick<UnlinkedOptions, "filesWith"> & { readonly guessers: ReadonlySet<number> },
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
  const { sites, isComplete } = findUnlinked(reader, nameReader, [name], { filesWith, atSite });
  return { ...listing(sites, MAX_UNRESOLVED), isComplete };
}

const MAX_UNRESOLVED = 3;
const MAX_FILES = 150;
