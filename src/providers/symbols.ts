// Finds the symbols of a request by id and by position.

import type { ProvidedSymbol } from "../store/provided.ts";

export class SymbolTable {
  private readonly byId: ReadonlyMap<string, ProvidedSymbol>;
  private readonly byPath: ReadonlyMap<string, readonly ProvidedSymbol[]>;
  /** By path and line: the innermost symbols there. */
  private readonly owners = new Map<string, ProvidedSymbol[][]>();
  private readonly declared = new Map<string, ReadonlyMap<number, readonly ProvidedSymbol[]>>();

  constructor(symbols: readonly ProvidedSymbol[]) {
    this.byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
    this.byPath = Map.groupBy(symbols, ({ path }) => path);
  }

  withId(id: string | null): ProvidedSymbol | undefined {
    return id === null ? undefined : this.byId.get(id);
  }

  file(path: string): ProvidedSymbol | undefined {
    return this.byPath.get(path)?.[0];
  }

  /** The symbols whose names stand on a line, in their order. */
  declaredOn(path: string, line: number): readonly ProvidedSymbol[] {
    const lines = this.declared.getOrInsertComputed(path, () =>
      Map.groupBy(this.byPath.get(path)?.slice(1) ?? [], ({ nameLine }) => nameLine),
    );
    return lines.get(line) ?? [];
  }

  /** The symbols that hold a line and contain no other that does. There are several only where siblings share it. */
  innermost(path: string, line: number): readonly ProvidedSymbol[] {
    return this.owners.getOrInsertComputed(path, () => ownersByLine(this.byPath.get(path) ?? []))[line] ?? [];
  }

  /** The symbols declared on a line, by that name if one is given; else the nearest of that name around the line. */
  at(path: string, line: number, name: string | undefined): readonly ProvidedSymbol[] {
    const declared = this.declaredOn(path, line).filter((symbol) => name === undefined || symbol.name === name);
    if (declared.length > 0) return declared;
    const around = this.innermost(path, line).flatMap((symbol) => this.nearest(symbol, name) ?? []);
    return [...new Set(around)];
  }

  private nearest(symbol: ProvidedSymbol | undefined, name: string | undefined): ProvidedSymbol | undefined {
    return symbol === undefined || symbol.name === name ? symbol : this.nearest(this.withId(symbol.parent), name);
  }
}

/** Parents come before their children. */
function ownersByLine(symbols: readonly ProvidedSymbol[]): ProvidedSymbol[][] {
  const lines: ProvidedSymbol[][] = [];
  for (const symbol of symbols) {
    for (let line = symbol.start; line <= symbol.end; line++) {
      const owners = lines[line] ?? [];
      const last = owners.at(-1);
      if (last && (last.id === symbol.parent || last.parent === null)) owners.pop();
      owners.push(symbol);
      lines[line] = owners;
    }
  }
  return lines;
}
