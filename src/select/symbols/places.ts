// Where symbols and files lie: in a folder, at a line, or in the file that is a module's home.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import { isCallable } from "./kinds.ts";
import { plainName } from "./spelling.ts";

/** Whether `path` is `place` or lies in that folder. */
export function isAtOrBelow(path: string, place: string): boolean {
  return place === "" || path === place || path.startsWith(`${place}/`);
}

/** The innermost symbol that holds a line, among those of one file. */
export function innermostAt(symbols: readonly GraphSymbol[], line: number): GraphSymbol | undefined {
  const holders = symbols.filter((symbol) => symbol.start <= line && line <= symbol.end);
  return holders.findLast(isCallable) ?? holders.at(-1);
}

/** Of a module that many files open, only the part in the file that is named after it, if there is one. */
export function withoutReopened(symbols: readonly GraphSymbol[]): GraphSymbol[] {
  const modules = symbols.filter(({ kind, parent }) => KIND_CATEGORIES[kind] === "module" && parent !== null);
  const others = new Set<GraphSymbol>();
  for (const parts of Map.groupBy(modules, ({ qualifiedName }) => qualifiedName).values()) {
    const homes = parts.filter(({ path, name }) => plainName(`/${path}`).includes(`/${plainName(name)}.`));
    if (homes.length > 0 && parts.length > homes.length + MAX_OTHER_PARTS)
      for (const part of parts) if (!homes.includes(part)) others.add(part);
  }
  return symbols.filter((symbol) => !others.has(symbol));
}

/** Up to this many parts outside its home, a module is not widely reopened. */
const MAX_OTHER_PARTS = 4;
