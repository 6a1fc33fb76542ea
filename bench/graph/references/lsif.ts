// Reads an LSIF dump: the names in a checkout's files, with what each one means.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

/** A range of a file, with the rest of its first line. */
export interface Token {
  readonly id: number;
  readonly path: string;
  readonly line: number;
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

/** A vertex or an edge. */
interface Element {
  readonly id: number;
  readonly label: string;
  readonly uri: string;
  readonly start: { line: number; character: number };
  readonly end: { line: number; character: number };
  readonly outV?: number;
  readonly inV: number;
  readonly inVs: readonly number[];
  readonly document: number;
  readonly result: { contents: { value: string } };
}

export class Dump {
  readonly tokens: readonly Token[];
  private readonly elements: ReadonlyMap<number, Element>;
  private readonly edges: ReadonlyMap<string, readonly Element[]>;
  private readonly lines = new Map<string, string[]>();

  constructor(
    text: string,
    private readonly root: string,
  ) {
    const elements = Bun.JSONL.parse(text) as Element[];
    this.elements = new Map(elements.map((element) => [element.id, element]));
    this.edges = Map.groupBy(elements, ({ label, outV }) => `${label} ${outV}`);
    this.tokens = elements
      .filter(({ label }) => label === "contains")
      .flatMap(({ outV, inVs }) => this.tokensAt(outV as number, inVs));
  }

  hoverOf(token: Token): string {
    const [hover] = this.resultsOf(token, "textDocument/hover");
    return hover === undefined ? "" : this.element(hover).result.contents.value;
  }

  /** Those in the checkout. */
  definitionsOf(token: Token): Token[] {
    return this.resultsOf(token, "textDocument/definition")
      .flatMap((result) => this.edgesFrom(result, "item"))
      .flatMap(({ document, inVs }) => this.tokensAt(document, inVs));
  }

  linesOf(path: string): string[] {
    const lines = this.lines.get(path) ?? readFileSync(join(this.root, path), "utf8").split(/\r?\n/);
    this.lines.set(path, lines);
    return lines;
  }

  private resultsOf({ id }: Token, request: string): number[] {
    return this.edgesFrom(id, "next")
      .flatMap(({ inV }) => this.edgesFrom(inV, request))
      .map(({ inV }) => inV);
  }

  private tokensAt(document: number, ranges: readonly number[]): Token[] {
    const path = relative(this.root, fileURLToPath(this.element(document).uri));
    if (path.startsWith("..")) return [];
    return ranges.map((id) => {
      const { start, end } = this.element(id);
      const whole = this.linesOf(path)[start.line] ?? "";
      const last = end.line === start.line ? end.character : whole.length;
      const [before, text, after] = [
        whole.slice(0, start.character),
        whole.slice(start.character, last),
        whole.slice(last),
      ];
      return { id, path, line: start.line + 1, before, text, after };
    });
  }

  private edgesFrom(id: number, label: string): readonly Element[] {
    return this.edges.get(`${label} ${id}`) ?? [];
  }

  private element(id: number): Element {
    return this.elements.get(id) as Element;
  }
}
