// The answer to a broad question: the main modules, how they depend on each other, and where execution starts.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexedFile, IndexReader } from "../../model/index-reader.ts";
import { byPath, byPosition, compareText } from "../../model/order.ts";
import { AnchorList, type ModuleSummary, type Selection } from "../evidence.ts";
import { leadingRoutes } from "./routes.ts";

export interface Module {
  /** A folder, ending in `/`, or a file. A folder's module lacks the files of the modules below it. */
  readonly path: string;
  readonly files: readonly IndexedFile[];
  /** By path, how many proven edges lead to each other module. */
  readonly uses: ReadonlyMap<string, number>;
  /** Its files, those that other files use most first. */
  readonly core: readonly IndexedFile[];
}

export function selectOverview(reader: IndexReader): Selection {
  const modules = findModules(reader, MAX_MODULES);
  const labels = new Map(modules.map(({ path }, at) => [path, at + 1]));
  const offers = modules.map((module) => mostUsed(reader, module));
  const summaries = modules.map(({ path, files, uses }, at): ModuleSummary => {
    const used = [...uses]
      .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
      .flatMap(([path]) => labels.get(path) ?? []);
    return {
      type: "module",
      label: at + 1,
      path,
      files: files.length,
      offers: (offers[at] ?? []).map(({ name }) => name),
      uses: used.slice(0, MAX_USES),
    };
  });
  const list = new AnchorList();
  const starts = [...entryPoints(reader), ...frontFiles(reader, modules)].slice(0, MAX_ENTRIES);
  const entries = [...starts, ...leadingRoutes(reader, MAX_ENTRIES)].flatMap((symbol) =>
    list.add(symbol, { part: "entry" }),
  );
  const core = offers.flatMap((symbols) => symbols.slice(0, 1)).flatMap((symbol) => list.add(symbol, { part: "core" }));
  const records = [...summaries.slice(0, 3), ...entries, ...summaries.slice(3), ...core.slice(0, MAX_CORE)];
  return {
    intent: "overview",
    chains: [],
    records: records.length > 0 ? records : [{ type: "notice", notice: "no match" }],
  };
}

/** The source as at most `limit` modules, largest first, found by splitting whichever folder is largest. */
export function findModules(reader: IndexReader, limit: number): Module[] {
  const sources = reader.files().filter(({ role, symbolCount }) => role === "source" && symbolCount > 1);
  const dependencies = reader.fileDependencies();
  const linked = new Set(dependencies.flatMap(({ source, target }) => [source, target]));
  // Settings and loose scripts are no part of the architecture, unless there is little else.
  const connected = sources.filter(({ id }) => linked.has(id));
  const files = connected.length >= Math.min(5, sources.length / 2) ? connected : sources;
  const groups = splitFolders(files, limit);
  const moduleOf = new Map(groups.flatMap(({ path, files }) => files.map(({ id }) => [id, path] as const)));
  const uses = new Map(groups.map(({ path }) => [path, new Map<string, number>()]));
  const users = new Map<number, number>();
  for (const { source, target, count } of dependencies) {
    const [from, to] = [moduleOf.get(source), moduleOf.get(target)];
    if (from === undefined || to === undefined) continue;
    users.set(target, (users.get(target) ?? 0) + 1);
    if (from !== to) uses.get(from)?.set(to, (uses.get(from)?.get(to) ?? 0) + count);
  }
  const weightOf = (file: IndexedFile): number => (1 + (users.get(file.id) ?? 0)) * Math.sqrt(file.termCount);
  const floor = sizeOf({ path: "", files }) * MIN_SHARE;
  return groups
    .filter((group, at) => at < limit && (at < limit / 2 || sizeOf(group) >= floor))
    .map((group) => ({
      ...group,
      uses: uses.get(group.path) ?? new Map(),
      core: group.files.toSorted((a, b) => weightOf(b) - weightOf(a)),
    }));
}

const MAX_MODULES = 12;
const MAX_USES = 4;
const MAX_OFFERS = 3;
const MAX_ENTRIES = 3;
const MAX_CORE = 6;
/** A module with more than this share of the code is split. */
const MAX_SHARE = 0.3;
const MIN_SHARE = 0.01;

interface Group {
  readonly path: string;
  readonly files: readonly IndexedFile[];
}

function sizeOf({ files }: Group): number {
  return files.reduce((sum, file) => sum + file.termCount, 0);
}

function splitFolders(files: readonly IndexedFile[], limit: number): Group[] {
  const total = sizeOf({ path: "", files });
  const split = (group: Group): Group[] => {
    if (group.files.length <= 1 || (group.path !== "" && sizeOf(group) <= total * MAX_SHARE)) return [group];
    const below = Map.groupBy(
      group.files,
      ({ path }) => path.slice(0, path.indexOf("/", group.path.length) + 1) || group.path,
    );
    return [...below].flatMap(([path, files]) => {
      if (path !== group.path) return split({ path, files });
      // A folder's own files are modules themselves when they are most of the code.
      const own = { path: path || "./", files };
      return sizeOf(own) <= total * MAX_SHARE || below.size > limit / 2
        ? [own]
        : files.map((file) => ({ path: file.path, files: [file] }));
    });
  };
  return files.length === 0 ? [] : split({ path: "", files }).sort((a, b) => sizeOf(b) - sizeOf(a) || byPath(a, b));
}

/** The substantial top-level definitions of a module's core files that are used most. */
export function mostUsed(reader: IndexReader, module: Module): GraphSymbol[] {
  const symbols = module.core.slice(0, 4).flatMap(({ id }) => reader.symbolsInFile(id));
  const tops = symbols.filter(
    (symbol) =>
      ["type", "callable"].includes(KIND_CATEGORIES[symbol.kind]) &&
      symbol.kind !== "type" &&
      symbol.kind !== "route" &&
      symbol.role === "source" &&
      isOutermost(reader, symbol),
  );
  const counts = reader.siteCounts(
    tops.map(({ id }) => id),
    ["calls", "instantiates", "references", "extends", "implements", "imports"],
  );
  const sizes = new Map<string, number>();
  for (const { qualifiedName, termCount } of symbols) {
    for (let end = qualifiedName.length; end > 0; end = qualifiedName.lastIndexOf(".", end - 1)) {
      const owner = qualifiedName.slice(0, end);
      sizes.set(owner, (sizes.get(owner) ?? 0) + termCount);
    }
  }
  const weightOf = ({ id, qualifiedName }: GraphSymbol): number =>
    Math.sqrt(1 + (counts.get(id) ?? 0)) * (sizes.get(qualifiedName) ?? 0);
  const best = tops.sort((a, b) => weightOf(b) - weightOf(a) || byPosition(a, b));
  return [...Map.groupBy(best, ({ name }) => name).values()]
    .slice(0, MAX_OFFERS)
    .map(([first]) => first as GraphSymbol);
}

/** Whether only modules hold it. A method that stands outside its type has an owner all the same. */
function isOutermost(reader: IndexReader, { name, qualifiedName, parent }: GraphSymbol): boolean {
  const holder = reader.symbol(parent as number);
  if (holder.parent === null) return name === qualifiedName;
  return KIND_CATEGORIES[holder.kind] === "module" && qualifiedName === `${holder.qualifiedName}.${name}`;
}

/** Functions named `main`, those of the programs with most code around them first. */
export function entryPoints(reader: IndexReader): GraphSymbol[] {
  const mains = reader
    .named(["main"])
    .filter(
      ({ kind, role, path }) => ["function", "method"].includes(kind) && role === "source" && !TOOLING.test(path),
    );
  const sizeAround = ({ path }: GraphSymbol): number =>
    sizeOf({ path, files: reader.files(path.replace(/(?:bin\/)?[^/]*$/, "")) });
  return mains
    .slice(0, 50)
    .map((symbol) => ({ symbol, size: sizeAround(symbol) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, MAX_ENTRIES)
    .map(({ symbol }) => symbol);
}

/** The files through which a library is imported: the outermost, in or above the largest modules. */
function frontFiles(reader: IndexReader, modules: readonly Module[]): GraphSymbol[] {
  const depthOf = ({ path }: IndexedFile): number => path.split("/").length;
  const placeOf = ({ path }: IndexedFile): number =>
    modules.findIndex((module) =>
      [module.path, `${module.path}src/`].some((start) => start.startsWith(path.replace(/[^/]*$/, ""))),
    );
  const fronts = reader
    .files()
    .filter((file) => file.role === "source" && FRONT_FILE.test(file.path) && placeOf(file) >= 0);
  const outermost = Math.min(...fronts.map(depthOf));
  return fronts
    .filter((file) => depthOf(file) === outermost)
    .sort((a, b) => placeOf(a) - placeOf(b))
    .slice(0, MAX_ENTRIES)
    .map(({ id }) => reader.fileSymbol(id));
}

const FRONT_FILE = /(?:^|\/)(?:index|lib|__init__|__main__)\.(?!html|css|md|json)\w+$/;
const TOOLING = /(?:^|\/)(?:scripts?|tools?|ci|\.\w+)\/|(?:^|\/)(?:build|setup)\.\w+$/;
