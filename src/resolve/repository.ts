// The repository as resolution sees it. Everything asked of it is noted, so that a change re-resolves only its askers.

import type { FileFacts } from "../model/facts.ts";
import type { LookupRules, SourceTree } from "../model/language.ts";
import { fileNameOf } from "../text/paths.ts";
import { KeySet } from "./incremental/key-set.ts";
import { LookupKey } from "./incremental/keys.ts";
import { type Listings, listingsOf } from "./listings.ts";
import { Unit } from "./unit.ts";

/** Where facts and manifests come from. */
export interface FactSource {
  /** Every file that is indexed. A set is never altered: other files come in a new one. */
  readonly paths: ReadonlySet<string>;
  factsOf(path: string): FileFacts | undefined;
  preludeOf(rules: LookupRules): FileFacts | undefined;
  rulesOf(language: string): LookupRules | undefined;
  /** The files that offer this key, sorted by path. */
  offering(key: number): readonly string[];
  textOf(path: string): string | undefined;
}

/** Units are dropped between files past this weight, which bounds memory in any repository. */
const MAX_CACHED_WEIGHT = 1_200_000;

export class Repository implements SourceTree {
  private keys = new KeySet();
  /** Counts the files that have been resolved, so that a unit or an answer can tell whether this one has noted it. */
  private generation = 0;
  private lastName: string | undefined;
  private readonly units = new Map<string, Unit | undefined>();
  private cachedWeight = 0;
  private readonly preludes = new Map<LookupRules, Unit | undefined>();
  private readonly parsed = new Map<unknown, Map<string, unknown>>();
  private readonly remembered = new Map<unknown, Unit["located"]>();
  /** How many answers are being made. */
  private nesting = 0;
  private readonly listings: Listings;

  constructor(private readonly source: FactSource) {
    this.listings = listingsOf(source.paths);
  }

  unit(path: string): Unit | undefined {
    let unit = this.units.get(path);
    if (!unit && !this.units.has(path)) {
      const loaded = this.source.factsOf(path);
      const rules = loaded && this.source.rulesOf(loaded.language);
      unit = loaded && rules && new Unit(path, loaded, rules);
      this.units.set(path, unit);
      this.cachedWeight += unit?.weight ?? 0;
    }
    if (unit?.consultedIn !== this.generation) this.keys.add(LookupKey.file(path));
    if (unit) unit.consultedIn = this.generation;
    return unit;
  }

  prelude(rules: LookupRules): Unit | undefined {
    if (!this.preludes.has(rules)) {
      const facts = this.source.preludeOf(rules);
      this.preludes.set(rules, facts && new Unit("", facts, rules, true));
    }
    return this.preludes.get(rules);
  }

  /** Notes that the answer depends on what some consulted file declares under this name. */
  noteName(name: string): void {
    // One look-up asks many scopes and supertypes for the same name.
    if (name !== this.lastName) this.keys.add(LookupKey.name(name));
    this.lastName = name;
  }

  pathsOffering(key: number): readonly string[] {
    this.keys.add(key);
    return this.source.offering(key);
  }

  unitsOffering(key: number): Unit[] {
    const units: Unit[] = [];
    for (const path of this.pathsOffering(key)) {
      const unit = this.unit(path);
      if (unit) units.push(unit);
    }
    return units;
  }

  /** Runs a module rule once for each file and question. */
  locate<T>(from: Unit, question: string, rule: () => T): T {
    return this.answered(from.located, question, rule);
  }

  remember<T>(rule: (path: string, tree: SourceTree) => T, path: string): T {
    const answers = this.remembered.getOrInsertComputed(rule, () => new Map());
    return this.answered(answers, path, () => rule(path, this));
  }

  /** The keys of all that was asked since the last call. */
  takeLookups(): Int32Array {
    this.evict();
    this.generation++;
    this.lastName = undefined;
    return this.keys.take();
  }

  has(path: string): boolean {
    this.keys.add(LookupKey.path(path));
    return this.source.paths.has(path);
  }

  hasFolder(path: string): boolean {
    this.keys.add(LookupKey.folder(path));
    return this.listings.hasFolder(path);
  }

  named(baseName: string): readonly string[] {
    this.keys.add(LookupKey.baseName(baseName));
    return this.listings.named(baseName);
  }

  filesIn(folder: string): readonly string[] {
    this.keys.add(LookupKey.listing(folder));
    return this.listings.filesIn(folder);
  }

  filesWithPart(folder: string, part: string): readonly string[] {
    this.keys.add(LookupKey.namePart(folder, part));
    return this.listings.filesWithPart(folder, part);
  }

  read<T>(path: string, parse: (text: string) => T): T | undefined {
    this.keys.add(LookupKey.content(path));
    return this.once(parse, path, () => {
      const text = this.source.paths.has(path) ? this.source.textOf(path) : undefined;
      return text === undefined ? undefined : parse(text);
    });
  }

  summarise<T>(baseName: string, summarise: (files: readonly { path: string; text: string }[]) => T): T {
    this.keys.add(LookupKey.contentByBaseName(baseName));
    return this.once(summarise, baseName, () =>
      summarise(
        this.named(baseName)
          .filter((path) => fileNameOf(path) === baseName)
          .map((path) => ({ path, text: this.source.textOf(path) ?? "" })),
      ),
    );
  }

  /** Whoever gets an answer again depends on all that was asked for it. */
  private answered<T>(answers: Unit["located"], question: string, rule: () => T): T {
    let answer = answers.get(question);
    if (!answer) {
      const outer = this.keys;
      this.keys = new KeySet();
      this.nesting++;
      answer = { target: rule(), keys: this.keys.take(), notedIn: -1 };
      this.nesting--;
      this.keys = outer;
      answers.set(question, answer);
    }
    // An answer that is being made is given to other files too, so it needs the keys that this file has already.
    if (this.nesting > 0 || answer.notedIn !== this.generation) this.keys.addAll(answer.keys);
    if (this.nesting === 0) answer.notedIn = this.generation;
    return answer.target as T;
  }

  private once<T>(owner: unknown, key: string, compute: () => T): T {
    const results = this.parsed.get(owner) ?? new Map<string, unknown>();
    this.parsed.set(owner, results);
    if (!results.has(key)) results.set(key, compute());
    return results.get(key) as T;
  }

  /** Drops the oldest units that the last file did not need. */
  private evict(): void {
    if (this.cachedWeight <= MAX_CACHED_WEIGHT) return;
    for (const [path, unit] of this.units) {
      if (this.cachedWeight <= MAX_CACHED_WEIGHT / 2) break;
      if (unit?.consultedIn === this.generation) continue;
      this.units.delete(path);
      this.cachedWeight -= unit?.weight ?? 0;
    }
  }
}
