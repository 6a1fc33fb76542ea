// Edges from a SCIP index, read from a file or made by an indexer on the spot.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../../model/errors.ts";
import { startTool } from "../process.ts";
import type { ProvidedEdge, ProviderRequest } from "../protocol.ts";
import { Collector, kindBefore, type Meaning } from "./collector.ts";
import { readScipIndex, type ScipDocument, type ScipIndex, type ScipOccurrence } from "./scip-index.ts";

interface Source {
  readonly path: string;
  readonly lines: readonly string[];
  readonly document: ScipDocument;
}

/** An occurrence with the text on its line. */
interface Spelling {
  readonly line: number;
  readonly before: string;
  readonly name: string;
  readonly after: string;
}

const MAX_INDEX_BYTES = 2 ** 30;
const IDENTIFIER = /^[#@]?[\p{L}_$][\p{L}\p{N}_$]*[!?]?$/u;
/** Parameters and type parameters, by the suffix of their descriptor. */
const PARAMETER = /[)\]]$/;
/** These stand for a type without being a use of its name. */
const KEYWORDS = new Set(["self", "Self", "this", "super", "crate"]);

export async function scipEdges(request: ProviderRequest): Promise<ProvidedEdge[]> {
  const { indexer, index: given } = request.options as { indexer?: string[]; index?: string };
  const file = indexer ? await runIndexer(indexer, request.root) : String(given);
  const index = load(file);
  const collector = new Collector(request, `SCIP index${index.tool && ` of ${index.tool}`}`);
  const { current, outdated } = sourcesOf(index, collector, statSync(file).mtimeMs);
  if (current.length === 0) {
    const problem = outdated.length > 0 ? "is older than every file in it" : "describes no file of this project";
    throw new Failure(`${indexer ? "the index" : file} ${problem}; run its indexer in ${request.root}`);
  }
  const definitions = new Map<string, Meaning[]>();
  for (const { occurrences } of index.documents)
    for (const { symbol, isDefinition } of occurrences) if (isDefinition) definitions.set(symbol, []);
  for (const source of current) define(source, collector, definitions);
  const unseen = unseenNames(collector, [...current.map(({ path }) => path), ...outdated]);
  for (const source of current) {
    const { occurrences } = source.document;
    for (const [at, occurrence] of occurrences.entries()) {
      const spelling = occurrence.isDefinition ? undefined : spell(occurrence, source);
      if (!spelling || KEYWORDS.has(spelling.name)) continue;
      // `a as b` is one use.
      if (occurrences[at - 1]?.symbol === occurrence.symbol && /\bas\s+$/.test(spelling.before)) continue;
      const meanings = definitions.get(keyOf(occurrence, source.path));
      // Indexers give some namesakes one symbol, such as the constants of two functions.
      if (meanings && meanings.length > 1) continue;
      const isExternal = !occurrence.symbol.startsWith("local ") && !unseen.has(spelling.name);
      collector.add(
        { ...spelling, path: source.path, kind: kindBefore(spelling.after) },
        meanings ?? (isExternal ? ["external"] : []),
      );
    }
  }
  return collector.edges;
}

async function runIndexer(command: readonly string[], root: string): Promise<string> {
  const output = join(process.cwd(), "index.scip");
  const { child, ended } = startTool(
    command.map((word) => word.replaceAll("{output}", () => output)),
    root,
  );
  child.stdin.end();
  child.stdout.resume();
  await ended;
  if (!existsSync(output)) throw new Failure(`${command[0]} wrote no index to {output}`);
  return output;
}

function load(file: string): ScipIndex {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_INDEX_BYTES) throw new Failure(`${file} is not a file of at most 1 GiB`);
  const bytes = readFileSync(file);
  try {
    return readScipIndex(bytes);
  } catch {
    throw new Failure(`${file} is not a whole SCIP index`);
  }
}

/** The documents that are files of the project. Positions in a file that is newer than the index mean nothing. */
function sourcesOf(index: ScipIndex, collector: Collector, madeAt: number): { current: Source[]; outdated: string[] } {
  const wanted = new Set(collector.files.map(({ path }) => path));
  const stated = index.projectRoot.startsWith("file:///") ? collector.pathOf(fileURLToPath(index.projectRoot)) : "";
  // An index that was made elsewhere, as in CI, is taken to be of the root.
  const base = index.documents.some(({ path }) => wanted.has(posix.join(stated, path))) ? stated : "";
  const current = new Map<string, Source>();
  const outdated: string[] = [];
  for (const document of index.documents) {
    const path = posix.join(base, document.path.replaceAll("\\", "/"));
    const lines = wanted.has(path) && !current.has(path) ? collector.linesOf(path) : undefined;
    if (!lines) continue;
    if (statSync(join(collector.request.root, path)).mtimeMs > madeAt) outdated.push(path);
    else current.set(path, { path, lines, document });
  }
  return { current: [...current.values()], outdated };
}

function define(source: Source, collector: Collector, definitions: Map<string, Meaning[]>): void {
  for (const occurrence of source.document.occurrences) {
    const isWanted = occurrence.isDefinition && !PARAMETER.test(occurrence.symbol);
    const spelling = isWanted ? spell(occurrence, source) : undefined;
    const meaning = spelling && collector.declaredAt(source.path, spelling.line, spelling.name);
    // A local name may repeat that of the declaration on whose line it stands.
    if (!meaning || (occurrence.symbol.startsWith("local ") && spelling.before.includes(spelling.name))) continue;
    const key = keyOf(occurrence, source.path);
    definitions.set(key, [...new Set([...(definitions.get(key) ?? []), meaning])]);
  }
}

/** Names in source files that the indexer did not read. A symbol that it did not define may be one of them. */
function unseenNames(collector: Collector, covered: readonly string[]): Set<string> {
  const paths = new Set(covered);
  const languages = new Set(collector.files.filter(({ path }) => paths.has(path)).map(({ language }) => language));
  const unseen = collector.files.filter((f) => languages.has(f.language) && f.role === "source" && !paths.has(f.path));
  const unseenPaths = new Set(unseen.map(({ path }) => path));
  return new Set(collector.request.symbols.filter(({ path }) => unseenPaths.has(path)).map(({ name }) => name));
}

function keyOf({ symbol }: ScipOccurrence, path: string): string {
  return symbol.startsWith("local ") ? `${symbol} ${path}` : symbol;
}

/** Nothing unless the range is one whole name. Indexers that state no encoding differ, so each one is tried. */
function spell({ range }: ScipOccurrence, { lines, document }: Source): Spelling | undefined {
  const [line = 0, start = 0] = range;
  const [text, end] = [lines[line], range.at(-1)];
  if (text === undefined || (range.length === 4 && range[2] !== line)) return undefined;
  for (const encoding of document.encoding ? [document.encoding] : [2, 1]) {
    const cut = (from: number, to?: number): string =>
      encoding === 1
        ? Buffer.from(text).toString("utf8", from, to)
        : encoding === 3
          ? [...text].slice(from, to).join("")
          : text.slice(from, to);
    const [before, name] = [cut(0, start), cut(start, end)];
    const after = text.slice(before.length + name.length);
    const isWhole = !/[\p{L}\p{N}_]/u.test(before.slice(-1) + after.slice(0, 1));
    if (isWhole && IDENTIFIER.test(name)) return { line: line + 1, before, name, after };
  }
  return undefined;
}
