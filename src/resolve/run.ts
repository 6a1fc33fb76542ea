// The state of resolving one file. Nothing evaluated outlives it, so a file's edges never depend on the order of files.

import type { AliasFact } from "../model/facts.ts";
import type { Repository } from "./repository.ts";
import type { Declaration, Unit } from "./unit.ts";
import type { Value } from "./values.ts";

export class Run {
  depth = 0;
  /** By alias and space; `null` while one is being followed, and when it leads nowhere. */
  readonly aliases = new Map<AliasFact, (Value | null | undefined)[]>();
  readonly supertypes = new Map<Declaration, readonly Supertype[]>();
  /** Of types without type arguments. */
  readonly plainSupertypes = new Map<Declaration, readonly Value[]>();
  readonly inclusions = new Map<Unit, Inclusion>();
  readonly namedTraits = new Map<Unit, Map<Declaration, boolean>>();
  private readonly filledUnits: Unit[] = [];
  private readonly filledIds: number[] = [];

  constructor(readonly repository: Repository) {}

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
