// The state of resolving one file. Nothing evaluated outlives it, so a file's edges never depend on the order of files.

import { type AliasFact, Space } from "../model/facts.ts";
import type { Repository } from "./repository.ts";
import type { Declaration, Unit } from "./unit.ts";
import type { Value } from "./values.ts";

/** What one reference, one hierarchy edge or one name in a route may take. Steps, unlike time, repeat exactly. */
export const MAX_STEPS = 100_000;

/** Made once, as it is only a signal. Anything but `attempt` sees it only if it evaluates outside of one. */
const OUT_OF_STEPS = new Error("evaluation has no steps left");

export class ResolveContext {
  /** How deeply evaluation is nested, as depths.ts counts it. */
  depth = 0;
  /** How many modules the current chain of wildcards has passed through. */
  wildcardHops = 0;
  private stepsLeft = 0;
  /** Every entry of every memo, in the order of writing. */
  private readonly journal: Journal = { maps: [], keys: [] };
  /** The same for `Unit.values`. */
  private readonly filledUnits: Unit[] = [];
  private readonly filledIds: number[] = [];

  /** One for each space; `null` when an alias leads nowhere. */
  readonly aliases = Object.values(Space).map(() => this.memo<AliasFact, Value | null>());
  /** Those that are being followed. */
  readonly activeAliases = new Set<AliasFact>();
  /** What names have settled to, and what the right sides of type aliases stand for. */
  readonly settled = this.memo<Value, Value>();
  readonly expansions = this.memo<Value, Value>();
  readonly supertypes = this.memo<Declaration, readonly Supertype[]>();
  /** Of types without type arguments. */
  readonly plainSupertypes = this.memo<Declaration, readonly Value[]>();
  readonly implicitWildcards = this.memo<Unit, readonly ImplicitWildcard[]>();
  readonly importedNamespaces = this.memo<Unit, ReadonlySet<string>>();
  readonly inclusions = this.memo<Unit, Inclusion>();
  readonly misnamedImports = this.memo<Unit, readonly AliasFact[]>();
  readonly namedTraits = this.memo<Unit, Memo<Declaration, boolean>>();

  constructor(readonly repository: Repository) {}

  /**
   * Does `work` with `MAX_STEPS` of its own. If those run out there is no result, and all that it has memoised is
   * taken back, so later work goes on as if it had never been tried.
   */
  attempt<T>(work: () => T): T | undefined {
    const { stepsLeft, depth } = this;
    const entries = this.journal.keys.length;
    const values = this.filledIds.length;
    this.stepsLeft = MAX_STEPS;
    try {
      return work();
    } catch (error) {
      if (error !== OUT_OF_STEPS) throw error;
      this.depth = depth;
      this.wildcardHops = 0;
      this.activeAliases.clear();
      const { maps, keys } = this.journal;
      while (keys.length > entries) maps.pop()?.delete(keys.pop());
      this.forgetValues(values);
      return undefined;
    } finally {
      this.stepsLeft = stepsLeft;
    }
  }

  /** Every recursion of the evaluator must pass through this, or through a limit of its own that bounds its breadth. */
  step(): void {
    if (--this.stepsLeft < 0) throw OUT_OF_STEPS;
  }

  /** Ends the current attempt as if its steps had run out. */
  giveUp(): never {
    throw OUT_OF_STEPS;
  }

  memo<Key, Result>(): Memo<Key, Result> {
    return new Memo(this.journal);
  }

  remember(unit: Unit, id: number, value: Value): void {
    unit.values[id] = value;
    this.filledUnits.push(unit);
    this.filledIds.push(id);
  }

  end(): void {
    this.forgetValues(0);
  }

  private forgetValues(kept: number): void {
    while (this.filledIds.length > kept)
      (this.filledUnits.pop() as Unit).values[this.filledIds.pop() as number] = undefined;
  }
}

interface Journal {
  readonly maps: Map<unknown, unknown>[];
  readonly keys: unknown[];
}

/** A cache whose entries go when the attempt that wrote them fails. Only that attempt may write an entry again. */
export class Memo<Key, Result> {
  private readonly results = new Map<Key, Result>();

  constructor(private readonly journal: Journal) {}

  get(key: Key): Result | undefined {
    return this.results.get(key);
  }

  set(key: Key, result: Result): void {
    this.results.set(key, result);
    this.journal.maps.push(this.results);
    this.journal.keys.push(key);
  }
}

/** What a file pastes in, directly or not. */
export interface Inclusion {
  readonly units: Map<string, Unit>;
  /** Those that have imports other than inclusions. */
  readonly importers: Unit[];
}

/** A wildcard that no statement of the file declares, such as another file's `global using`. */
export interface ImplicitWildcard {
  readonly source: Value;
  readonly flags: number;
}

export interface Supertype {
  readonly value: () => Value;
  /** The extension that gives the supertype, when the type itself does not. */
  readonly extension: Declaration | undefined;
}
