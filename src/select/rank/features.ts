// The signals that a symbol earns on its own: from its text, its file, its shape and what the query points at.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { At, SIGNALS, type Signals } from "../../model/signals.ts";
import { fileNameOf, isMigration } from "../../text/paths.ts";
import { isSearchable, splitIdentifier, stem } from "../../text/terms.ts";
import type { ParsedQuery } from "../query/query.ts";
import { isCallable } from "../symbols/kinds.ts";
import { plainName } from "../symbols/spelling.ts";
import type { Clues } from "./clues.ts";
import type { Hit } from "./hits.ts";
import type { Literals } from "./literals.ts";
import { coverageOf, fileScores, type Matches, rarity, scoreOf, type WeighedConcept } from "./matches.ts";

export interface RankCandidate {
  readonly symbol: GraphSymbol;
  /** How well it covers each concept. */
  readonly coverage: readonly number[];
  readonly signals: Signals;
  /** Before the graph is read. */
  firstScore: number;
  score: number;
}

/** What has been found for a query. */
export interface Findings {
  readonly query: ParsedQuery;
  readonly matches: Matches;
  readonly clues: Clues;
  readonly literals: Literals;
}

/** Describes symbols on one scale, which the first and best batch of them sets. */
export class FeatureExtractor {
  private readonly best = { text: 0, asked: 0, guessed: 0, file: 0 };
  /** Whether the query is one name that some symbol bears, which then beats those that only share its words. */
  private readonly isNameFound: boolean;
  /** What every candidate starts from, and what each file adds to that. */
  private readonly ofQuery: Signals = new Float32Array(SIGNALS.length);
  private readonly ofFiles = new Map<number, Signals>();
  /** By concept: its worth in the question, in the terms, and as a share of the terms that are whole identifiers. */
  private readonly asked: readonly number[];
  private readonly guessed: readonly number[];
  private readonly whole: readonly number[];
  private readonly askedInAll: number;
  private readonly rarities: ReadonlyMap<string, number>;

  constructor(
    private readonly reader: IndexReader,
    private readonly findings: Findings,
    isFlow: boolean,
  ) {
    const { query, clues, matches } = findings;
    const { concepts } = matches;
    this.isNameFound = query.length === 1 && clues.named.values().some((strength) => strength > 0.25);
    this.asked = concepts.map(({ weight, rarity }) => weight * rarity);
    this.guessed = concepts.map(({ guessWeight, rarity }) => guessWeight * rarity);
    this.askedInAll = sumOf(concepts.map(({ isJoined }, at) => (isJoined ? 0 : (this.asked[at] as number)))) || 1;
    const wholes = new Set(query.guesses.flatMap((guess) => guess.wholes));
    const whole = concepts.map(({ term, rarity }) => (wholes.has(term) ? rarity : 0));
    // One right guess in eight is not all the evidence that there could be.
    const wholeInAll = Math.max(sumOf(whole), 1.5 * rarity(0, matches.totals.symbols));
    this.whole = whole.map((value) => value / wholeInAll);
    this.rarities = new Map(concepts.map(({ term, rarity }) => [term, rarity]));
    this.ofQuery[At.isFlow] = Number(isFlow);
    this.ofQuery[At.isRequest] = Number(query.isRequest);
    this.ofQuery[At.hasTerms] = Number(query.guesses.length > 0);
    this.ofQuery[At.queryLength] = Math.log(query.length) / 4;
  }

  extract(symbols: readonly GraphSymbol[]): RankCandidate[] {
    const { matches } = this.findings;
    const hits = symbols.map((symbol) => matches.bySymbol.hitsOf(symbol.id));
    const coverages = symbols.map((symbol, at) => coverageOf(matches, hits[at] as Hit[], symbol.termCount));
    if (this.best.text === 0) this.setScale(symbols, coverages);
    return symbols.map((symbol, at) => {
      const coverage = coverages[at] as number[];
      const signals = this.ofFiles
        .getOrInsertComputed(this.reader.fileIdOf(symbol.id), (id) => this.fileSignals(id))
        .slice();
      this.addText(signals, symbol, hits[at] as Hit[], coverage);
      this.addClues(signals, symbol);
      this.addShape(signals, symbol);
      addByIntent(signals);
      return { symbol, coverage, signals, firstScore: 0, score: 0 };
    });
  }

  private setScale(symbols: readonly GraphSymbol[], coverages: readonly number[][]): void {
    const { best, reader } = this;
    const { matches } = this.findings;
    const files = new Map<number, number>();
    symbols.forEach((symbol, at) => {
      const share = isCode(symbol) ? 1 : 0.7;
      const coverage = coverages[at] as number[];
      const file = files.getOrInsertComputed(
        reader.fileIdOf(symbol.id),
        (id) => fileScores(matches, id, reader.file(id).termCount).text,
      );
      best.text = Math.max(best.text, share * scoreOf(matches, coverage));
      best.asked = Math.max(best.asked, share * dot(this.asked, coverage));
      best.guessed = Math.max(best.guessed, share * dot(this.guessed, coverage));
      best.file = Math.max(best.file, share * file);
    });
    for (const key of ["text", "asked", "guessed", "file"] as const) best[key] ||= 1;
  }

  private fileSignals(id: number): Signals {
    const { matches, clues } = this.findings;
    const { path, termCount, symbolCount } = this.reader.file(id);
    const signals = this.ofQuery.slice();
    const scores = fileScores(matches, id, termCount);
    signals[At.file] = scores.text / this.best.file;
    signals[At.path] = scores.path / this.best.text;
    signals[At.citedFile] = clues.citedFiles.get(id) ?? 0;
    signals[At.fileSize] = Math.log(symbolCount) / 5;
    signals[At.migration] = Number(isMigration(path));
    matches.concepts.forEach(({ inFile, isJoined }, at) => {
      if (inFile[id] === 0) return;
      if (!isJoined)
        (signals[At.fileCovered] as number) +=
          (Math.min(1, inFile[id] as number) * (this.asked[at] as number)) / this.askedInAll;
      (signals[At.guessWholeInFile] as number) += this.whole[at] as number;
    });
    if (scores.path > 0) {
      const parts = stemsOf(fileNameOf(path).replace(/\.[^.]*$/, ""));
      signals[At.fileNameExplained] =
        parts.filter((part) => this.rarities.has(part)).length / Math.max(1, parts.length);
      signals[At.guessNearOwner] = this.nearestGuess(parts);
      signals[At.guessOwner] = Number(parts.length > 1 && signals[At.guessNearOwner] === 1);
    }
    return signals;
  }

  private addText(signals: Signals, symbol: GraphSymbol, hits: readonly Hit[], coverage: readonly number[]): void {
    const { matches, query } = this.findings;
    const fileId = this.reader.fileIdOf(symbol.id);
    const rarest = rarity(0, matches.totals.symbols);
    const add = (at: number, amount: number): void => {
      (signals[at] as number) += amount;
    };
    let nameHits = 0;
    let askedNameHits = 0;
    let counted = -1;
    for (const { concept, share, occurrences } of hits) {
      const { value, weight, isJoined, inTitle, inFile, rarity } = matches.concepts[concept] as WeighedConcept;
      const worth = (value / this.best.text) * share;
      if (occurrences.name > 0) add(At.name, worth);
      if (share < 0.5) add(occurrences.name + occurrences.owner > 0 ? At.rewordedName : At.reworded, worth);
      if (occurrences.owner > 0) add(At.owner, worth);
      if (occurrences.body > 0) add(At.body, worth / 2);
      if (occurrences.summary + occurrences.comment > 0) add(At.comment, worth);
      if (!isJoined && this.whole[concept] === 0) nameHits += share * occurrences.name;
      if (!isJoined && weight > 0) askedNameHits += share * occurrences.name;
      if (share === 1 && rarity / rarest > (signals[At.rarest] as number)) signals[At.rarest] = rarity / rarest;
      if (concept === counted) continue;
      counted = concept;
      const covered = coverage[concept] as number;
      const earned = (value / this.best.text) * covered;
      const asked = (this.asked[concept] as number) * covered;
      add(At.text, earned);
      add(At.asked, asked / this.best.asked);
      add(At.guessed, ((this.guessed[concept] as number) * covered) / this.best.guessed);
      add(At.guessWhole, this.whole[concept] as number);
      add(At.distinctive, earned / Math.sqrt(1 + (inFile[fileId] as number) / 10));
      if (inTitle) add(At.title, asked / this.best.asked);
      if (isJoined) add(At.joined, asked / this.best.asked);
      else add(At.covered, ((this.asked[concept] as number) * Math.min(1, 4 * covered)) / this.askedInAll);
    }
    if (nameHits === 0) return;
    const parts = stemsOf(symbol.name);
    signals[At.nameExplained] = Math.min(1, nameHits / Math.max(1, parts.length));
    signals[At.guessNear] = this.nearestGuess(parts);
    // The name in plain words, as "maximum key size" is `MaxKeySize`.
    signals[At.exact] =
      0.6 * (Math.min(1, askedNameHits / Math.max(1, parts.length)) * Math.min(1, askedNameHits / query.length)) ** 3;
  }

  /** The largest overlap of a name's words with a term's, each word counted by its rarity. */
  private nearestGuess(parts: readonly string[]): number {
    const worth = (words: readonly string[]): number =>
      sumOf(words.map((word) => this.rarities.get(word) ?? USUAL_RARITY));
    let best = 0;
    for (const guess of this.findings.query.guesses) {
      const shared = parts.filter((part) => guess.parts.includes(part));
      if (shared.length === 0) continue;
      const overlap =
        shared.length === parts.length && shared.length === guess.parts.length
          ? 1
          : worth(shared) / (worth(parts) + worth(guess.parts) - worth(shared));
      best = Math.max(best, guess.parts.length > 1 ? overlap : overlap / 2);
    }
    return best;
  }

  private addClues(signals: Signals, symbol: GraphSymbol): void {
    const { clues, query, literals } = this.findings;
    const { id, qualifiedName, name } = symbol;
    // `RETRY_LIMIT` means `RetryLimit` only where nothing is spelled as the query spells it.
    const isOutspelled =
      literals.holders.size > 0 &&
      clues.named.has(id) &&
      query.literals.some((text) => text !== name && plainName(text) === plainName(name));
    const named = (clues.named.get(id) ?? 0) * (isOutspelled ? 0.05 : 1);
    const cited = clues.cited.get(id) ?? 0;
    if (named > 0.25) signals[At.named] = named;
    else signals[At.namedInPassing] = 4 * named;
    signals[At.cited] = cited;
    signals[At.guessNamed] = clues.guessed.get(id) ?? 0;
    signals[At.literal] = literals.holders.get(id)?.strength ?? 0;
    signals[At.usesLabel] = literals.labelUsers.get(id)?.strength ?? 0;
    const inWords = isOutspelled ? 0 : (signals[At.exact] as number) / (this.isNameFound ? 2 : 1);
    signals[At.exact] = Math.max(inWords, Math.sqrt(Math.max(named, cited)) / query.length ** 2);
    if (query.isTrace) signals[At.fault] = id === clues.fault ? 1 : cited > 0 ? 0.6 : 0;
    if (symbol.kind === "key" && query.wantsSetting) signals[At.setting] = signals[At.text] as number;
    if (symbol.parent === null || qualifiedName === name) return;
    // A method may stand outside its type, so its owner goes by name.
    const owner = qualifiedName.slice(0, -name.length - 1);
    signals[At.ownerNamed] = clues.namedOwners.get(owner) ?? 0;
    signals[At.guessOwner] = Math.max(signals[At.guessOwner] as number, clues.guessedOwners.get(owner) ?? 0);
  }

  private addShape(signals: Signals, symbol: GraphSymbol): void {
    const category = KIND_CATEGORIES[symbol.kind];
    const lines = symbol.end - symbol.start + 1;
    signals[At.lines] = Math.log(Math.min(lines, 150)) / 5;
    if (symbol.kind === "route") signals[At.route] = 1;
    else if (category === "callable") {
      signals[At.size] = Math.log(1 + Math.min(symbol.termCount, 400)) / 6;
      signals[At.tiny] = Number(symbol.end - symbol.bodyLine <= 2);
    } else if (category === "type") signals[At.type] = 1;
    else if (category !== "value") {
      signals[At.module] = 1;
      signals[At.script] = Number(symbol.parent === null && this.isScript(symbol));
    } else signals[MEMBERS.includes(symbol.kind) ? At.member : At.value] = 1;
    signals[At.huge] = Number(lines > 400);
    signals[At.constructs] = Number(symbol.kind === "constructor");
    if (symbol.role === "test") signals[At.test] = this.findings.query.wantsTests ? -1 : 1;
    else if (!isCode(symbol)) signals[At.aside] = symbol.role === "vendored" ? 1.25 : 1;
  }

  /** Much of its text stands outside any definition. */
  private isScript({ id, termCount, role }: GraphSymbol): boolean {
    const file = this.reader.file(this.reader.fileIdOf(id));
    return role === "source" && termCount >= 30 && termCount > 0.4 * file.termCount;
  }
}

function addByIntent(signals: Signals): void {
  const isData = (signals[At.type] as number) + (signals[At.value] as number) + (signals[At.member] as number);
  signals[At.requestData] = (signals[At.isRequest] as number) * isData;
  if (signals[At.isFlow] === 0) return;
  signals[At.flowData] = isData;
  signals[At.flowName] = signals[At.nameExplained] as number;
  signals[At.flowText] = signals[At.text] as number;
  signals[At.flowSize] = signals[At.lines] as number;
}

/** Needs a row of the index for each candidate, so it is left to those that the first order keeps. */
export function addNesting(reader: IndexReader, candidates: readonly RankCandidate[]): void {
  const callables = candidates.filter(({ symbol }) => isCallable(symbol) && symbol.parent !== null);
  const parents = reader.symbols(callables.map(({ symbol }) => symbol.parent as number));
  callables.forEach(({ signals }, at) => {
    signals[At.nested] = Number(isCallable(parents[at] as GraphSymbol));
  });
}

const MEMBERS: readonly string[] = ["field", "property", "variant", "heading"];
/** For a word of a name that the query does not hold, and whose rarity is therefore not known. */
const USUAL_RARITY = 3.5;

/** Documents speak the language of questions far better than code does, and are seldom the answer. */
function isCode({ role, kind }: GraphSymbol): boolean {
  return role === "source" && kind !== "heading";
}

/** The stems of a name's words. */
export function stemsOf(name: string): readonly string[] {
  if (stemsByName.size >= MAX_CACHED_NAMES) stemsByName.clear();
  return stemsByName.getOrInsertComputed(name, () => splitIdentifier(name).filter(isSearchable).map(stem));
}

const MAX_CACHED_NAMES = 5000;
const stemsByName = new Map<string, readonly string[]>();

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
