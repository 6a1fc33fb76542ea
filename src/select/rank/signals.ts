// The signals that a symbol earns on its own: from its text, its file, its shape and what the query points at.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { isSearchable, splitIdentifier } from "../../text/terms.ts";
import type { ParsedQuery } from "../query/query.ts";
import { type Signal, type Signals, WEIGHTS } from "../weights.ts";
import type { Clues } from "./clues.ts";
import type { Hit } from "./hits.ts";
import { coverageOf, fileScores, type Matches, scoreOf, type WeighedConcept } from "./matches.ts";

export interface RankCandidate {
  readonly symbol: GraphSymbol;
  /** How well it covers each concept. */
  readonly coverage: readonly number[];
  readonly signals: Signals;
  score: number;
}

export const SIGNALS = Object.keys(WEIGHTS) as readonly Signal[];

/** `weights` is in the order of `SIGNALS`, as the keys of every candidate's signals are. */
export function weigh(signals: Signals, weights: readonly number[]): number {
  const values = Object.values(signals);
  let score = 0;
  for (let at = 0; at < values.length; at++) score += (values[at] as number) * (weights[at] as number);
  return score;
}

/** Describes symbols on one scale, which the first and best batch of them sets. */
export class FeatureExtractor {
  private bestText = 0;
  private bestFile = 0;
  /** Whether the query is one name that some symbol bears, which then beats those that only share its words. */
  private readonly isNameFound: boolean;
  private readonly files = new Map<number, { text: number; path: number }>();

  constructor(
    private readonly reader: IndexReader,
    private readonly matches: Matches,
    private readonly clues: Clues,
    private readonly query: ParsedQuery,
  ) {
    this.isNameFound = query.length === 1 && clues.named.values().some((strength) => strength > 0.25);
  }

  extract(symbols: readonly GraphSymbol[]): RankCandidate[] {
    const hits = symbols.map((symbol) => this.matches.bySymbol.hitsOf(symbol.id));
    const coverages = symbols.map((symbol, at) => coverageOf(this.matches, hits[at] as Hit[], symbol.termCount));
    if (this.bestText === 0) this.setScale(symbols, coverages);
    return symbols.map((symbol, at) => {
      const coverage = coverages[at] as number[];
      const signals = { ...NO_SIGNALS };
      this.addText(signals, symbol, hits[at] as Hit[], coverage);
      this.addPlace(signals, symbol);
      this.addShape(signals, symbol);
      return { symbol, coverage, signals, score: 0 };
    });
  }

  private setScale(symbols: readonly GraphSymbol[], coverages: readonly number[][]): void {
    symbols.forEach((symbol, at) => {
      const share = isCode(symbol) ? 1 : 0.7;
      this.bestText = Math.max(this.bestText, share * scoreOf(this.matches, coverages[at] as number[]));
      this.bestFile = Math.max(this.bestFile, share * this.scoresOfFile(symbol).text);
    });
    this.bestText ||= 1;
    this.bestFile ||= 1;
  }

  private addText(signals: Signals, symbol: GraphSymbol, hits: readonly Hit[], coverage: readonly number[]): void {
    const { concepts } = this.matches;
    const fileId = this.reader.fileIdOf(symbol.id);
    let nameHits = 0;
    let counted = -1;
    for (const { concept, share, occurrences } of hits) {
      const { value, isGuess, inTitle, inFile } = concepts[concept] as WeighedConcept;
      const worth = value / this.bestText;
      signals.name += worth * share * occurrences.name;
      if (occurrences.body > 0) signals.body += (worth * share) / 2;
      if (!isGuess) nameHits += share * occurrences.name;
      if (concept === counted) continue;
      counted = concept;
      const earned = worth * (coverage[concept] as number);
      signals.text += earned;
      if (inTitle) signals.title += earned;
      signals.distinctive += earned / Math.sqrt(1 + (inFile[fileId] as number) / 10);
    }
    if (nameHits > 0) {
      const parts = splitIdentifier(symbol.name).filter(isSearchable).length;
      signals.nameExplained = Math.min(1, nameHits / Math.max(1, parts));
      // The name in plain words, as "maximum key size" is `MaxKeySize`.
      signals.exact = 0.6 * (signals.nameExplained * Math.min(1, nameHits / this.query.length)) ** 3;
    }
  }

  private addPlace(signals: Signals, symbol: GraphSymbol): void {
    const { named, namedOwners, cited, citedFiles } = this.clues;
    const file = this.scoresOfFile(symbol);
    signals.file = file.text / this.bestFile;
    signals.path = file.path / this.bestText;
    signals.named = named.get(symbol.id) ?? 0;
    signals.cited = cited.get(symbol.id) ?? 0;
    signals.citedFile = citedFiles.get(this.reader.fileIdOf(symbol.id)) ?? 0;
    if (this.isNameFound) signals.exact /= 2;
    signals.exact = Math.max(signals.exact, Math.sqrt(Math.max(signals.named, signals.cited)) / this.query.length ** 2);
    if (this.query.isTrace) signals.fault = symbol.id === this.clues.fault ? 1 : signals.cited > 0 ? 0.6 : 0;
    if (symbol.kind === "key" && this.query.wantsSetting) signals.setting = signals.text;
    if (symbol.parent === null) return;
    // A method may stand outside its type, so its owner goes by name.
    signals.ownerNamed = namedOwners.get(symbol.qualifiedName.slice(0, -symbol.name.length - 1)) ?? 0;
  }

  private addShape(signals: Signals, symbol: GraphSymbol): void {
    const category = KIND_CATEGORIES[symbol.kind];
    const lines = symbol.end - symbol.start + 1;
    if (category === "callable") {
      signals.size = Math.log(1 + Math.min(symbol.termCount, 400)) / 6;
      signals.lines = Math.log(Math.min(1 + symbol.end - symbol.bodyLine, 150)) / 5;
      signals.tiny = Number(symbol.end - symbol.bodyLine <= 2);
    } else if (category === "type") {
      signals.type = 1;
      signals.lines = Math.log(Math.min(lines, 150)) / 5;
    } else if (category !== "value") {
      signals.module = 1;
      signals.script = Number(symbol.parent === null && this.isScript(symbol));
    } else signals[["field", "property", "variant", "heading"].includes(symbol.kind) ? "member" : "value"] = 1;
    signals.huge = Number(lines > 400);
    signals.constructs = Number(symbol.kind === "constructor");
    if (symbol.role === "test") signals.test = this.query.wantsTests ? -1 : 1;
    else if (!isCode(symbol)) signals.aside = 1;
  }

  /** Much of its text stands outside any definition. */
  private isScript({ id, termCount, role }: GraphSymbol): boolean {
    const file = this.reader.file(this.reader.fileIdOf(id));
    return role === "source" && termCount >= 100 && termCount > 0.4 * file.termCount;
  }

  private scoresOfFile(symbol: GraphSymbol): { text: number; path: number } {
    const id = this.reader.fileIdOf(symbol.id);
    let scores = this.files.get(id);
    if (scores === undefined) {
      scores = fileScores(this.matches, id, this.reader.file(id).termCount);
      this.files.set(id, scores);
    }
    return scores;
  }
}

/** Documents speak the language of questions far better than code does, and are seldom the answer. */
function isCode({ role, kind }: GraphSymbol): boolean {
  return role === "source" && kind !== "heading";
}

const NO_SIGNALS = Object.fromEntries(SIGNALS.map((signal) => [signal, 0])) as Signals;
