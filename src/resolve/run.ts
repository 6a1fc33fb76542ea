// The state of resolving one file. Nothing evaluated outlives it, so a file's edges never depend on the order of files.

import type { AliasFact } from "../model/facts.ts";
import type { Repository } from "./repository.ts";
import type { Declaration, Unit } from "./unit.ts";
import type { Value } from "./values.ts";

const MAX_STEPS = 50_000;
const STEPS_PER_SITE = 200;

export class Run {
  /** How deeply evaluation is nested, as depths.ts counts it. */
  depth = 0;
  private steps = MAX_STEPS;
  /** By alias and space; `null` while one is being followed, and when it leads nowhere. */
  readonly aliases = new Map<AliasFact, (Value | null | undefined)[]>();
  /** What names have settled to, and what the right sides of type aliases stand for. */
  readonly settled = new Map<Value, Value>();
  readonly expansions = new Map<Value, Value>();
  readonly supertypes = new Map<Declaration, readonly Supertype[]>();
  /** Of types without type arguments. */
  readonly plainSupertypes = new Map<Declaration, readonly Value[]>();
  readonly inclusions = new Map<Unit, Inclusion>();
  readonly namedTraits = new Map<Unit, Map<Declaration, boolean>>();
  private readonly filledUnits: Unit[] = [];
  private readonly filledIds: number[] = [];

  constructor(readonly repository: Repository) {}

  /** Starts on the next site, with an allowance of its own and what earlier sites have left, up to a limit. */
  beginSite(): void {
    this.steps = Math.min(MAX_STEPS, this.steps + STEPS_PER_SITE);
  }

  /** Names that lead to each other branch without end. What the allowance does not cover is unknown. */
  takeStep(): boolean {
    if (this.steps === 0) return false;
    this.steps--;
    return true;
  }

  remember(unit: Unit, id: number, value: Value): void {
    unit.values[id] = value;
    this.filledUnits.push(unit);
    this.filledIds.push(id);
  }

  end(): void {
    this.filledUnits.forEach((unit, at) => {
      unit.values[this.filledIds[at] as number] = undefined;
    });
  }
}

/** What a file pastes in, directly or not. */
export interface Inclusion {
  readonly units: Map<string, Unit>;
  /** Those that have imports other than inclusions. */
  readonly importers: Unit[];
}

export interface Supertype {
  readonly value: () => Value;
  /** The extension that gives the supertype, when the type itself does not. */
  readonly extension: Declaration | undefined;
}
