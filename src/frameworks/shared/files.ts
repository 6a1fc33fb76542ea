// The file convention: where a file lies in its project is its route, and what it exports serves it.

import { Flag } from "../../model/facts.ts";
import type { FileView, SymbolView } from "../../model/framework.ts";
import { ANY_METHOD, type Place, type RouteMark, type Target, type Witness } from "../../model/marks.ts";
import { pathOf } from "./literals.ts";
import { childRanges, fieldRange } from "./nodes.ts";
import { HTTP_METHODS } from "./steps.ts";
import { targetOf, withFallback } from "./targets.ts";
import { linesOf } from "./view.ts";

export interface Convention {
  readonly framework: string;
  /** What shows a folder to be a project of the framework, relative to that folder. */
  readonly witnesses: readonly Witness[];
}

/** One reading of a file's path. */
export interface PathMatch {
  /** The project's folder: empty, or ending in a slash. */
  readonly root: string;
  /** The folders below the convention's own. */
  readonly folders: readonly string[];
  /** The file's name without its extension. */
  readonly stem: string;
}

export interface ExportedHandler {
  readonly handler: Target;
  readonly start: number;
  readonly end: number;
}

const NOT_A_ROUTE = /\.(?:d|test|spec|stories)$/;

/** Every way in which the path lies below one of these folders of a project. The witnesses decide among them. */
export function locationsOf(path: string, homes: readonly string[]): PathMatch[] {
  const starts = Array.from(`/${path}`.matchAll(/\//g), ({ index }) => index);
  return homes.flatMap((home) =>
    starts.flatMap((index) => {
      if (!path.startsWith(`${home}/`, index)) return [];
      const folders = path.slice(index + home.length + 1).split("/");
      const stem = (folders.pop() as string).replace(/\.\w+$/, "");
      return NOT_A_ROUTE.test(stem) ? [] : [{ root: path.slice(0, index), folders, stem }];
    }),
  );
}

/** Without `(group)` folders and a last `index`. */
export function urlOf(segments: readonly string[]): string {
  const kept = segments.filter(
    (each, at) => !/^\(.*\)$/.test(each) && !(each === "index" && at === segments.length - 1),
  );
  return `/${kept.join("/")}`;
}

export function addFileRoute(
  file: FileView,
  { framework, witnesses }: Convention,
  { root }: PathMatch,
  route: ExportedHandler & Pick<RouteMark, "method" | "path"> & Partial<RouteMark>,
): void {
  const needsFile = witnesses.map((witness) => ({ ...witness, path: root + witness.path }));
  const within = [{ at: projectOf(framework, root) }, ...(route.within ?? [])];
  file.mark({ type: "route", framework, needsFile, ...route, within });
}

/** A route for each HTTP method that the file exports; `any` is the export that takes the others. */
export function addMethodRoutes(
  file: FileView,
  convention: Convention,
  at: PathMatch,
  path: string,
  any?: string,
): void {
  for (const name of any ? [...HTTP_METHODS, any] : HTTP_METHODS) {
    const served = exportedHandler(file, name);
    if (served) addFileRoute(file, convention, at, { ...served, method: name === any ? ANY_METHOD : name, path });
  }
}

/** What the file exports under a name. The file itself stands in for a value that is no function of the repository. */
export function exportedHandler(file: FileView, name: string): ExportedHandler | undefined {
  const range = file.exported(name);
  const origin = range && file.originOf(file.unwrap(range));
  const declared = file.symbols.find(
    (each) => each.name === name && each.flags & Flag.Exported && each.parent?.index === 0,
  );
  const symbol = origin?.kind === "symbol" ? origin.symbol : declared;
  if (symbol) return servedAs(file, symbol);
  const of = file.exportOf(name);
  const target = (range && targetOf(file, range, name)) ?? (of === undefined ? undefined : { of });
  if (!target) return undefined;
  if ("symbol" in target) return servedAs(file, file.symbols[target.symbol] as SymbolView);
  return { ...servedAs(file, file.symbols[0] as SymbolView), handler: withFallback(target, { symbol: 0 }) };
}

/** The component that the whole file is. */
export function servedByFile(file: FileView): ExportedHandler {
  const [whole, defined] = file.symbols as [SymbolView, ...SymbolView[]];
  return servedAs(file, defined?.kind === "component" ? defined : whole);
}

export function servedAs(file: FileView, symbol: SymbolView): ExportedHandler {
  return { handler: { symbol: symbol.index }, ...linesOf(file, symbol) };
}

/** Middleware for all the routes of a project, or for those below a path. */
export function addProjectMiddleware(
  file: FileView,
  framework: string,
  root: string,
  served: ExportedHandler | undefined,
  prefix?: string,
): void {
  const on = projectOf(framework, root);
  if (served)
    file.mark({ type: "middleware", framework, on, middleware: [served.handler], line: served.start, prefix });
}

/** Takes the project's prefix from a setting in its configuration file, where that is a plain path. */
export function addBasePath(file: FileView, framework: string, setting: string): void {
  const pair = file.nodesOf("pair").find((each) => {
    const [key, value] = childRanges(each);
    return key && value && file.text(key) === setting && /^["'`]\//.test(file.text(value));
  });
  const root = file.path.slice(0, file.path.lastIndexOf("/") + 1);
  if (pair)
    file.mark({
      type: "router",
      framework,
      at: projectOf(framework, root),
      prefix: pathOf(file, fieldRange(pair, "value")),
    });
}

export function dependency(key: string): Witness {
  return { path: "package.json", key };
}

export function configuration(stem: string): Witness[] {
  return ["js", "mjs", "ts"].map((extension) => ({ path: `${stem}.${extension}` }));
}

function projectOf(framework: string, root: string): Place {
  return { key: `${framework} ${root}` };
}
