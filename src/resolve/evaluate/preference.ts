// Chooses among declarations that share a name, by what the use asks for.

import { Flag, Space, type SymbolFact } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Declaration } from "../unit.ts";
import { type Candidate, either, type Named, type Value } from "../values.ts";

const UNFIT = 0;
const POSSIBLE = 1;
const FIT = 2;

/** The declarations that suit the space best, without those that yield to another. */
export function bestDeclarations(
  context: ResolveContext,
  declarations: readonly Declaration[],
  space: Space,
  rules: LookupRules,
): readonly Declaration[] {
  if (declarations.length === 0) return declarations;
  if (declarations.length === 1) return fitness(declarations[0] as Declaration, space, rules) ? declarations : [];
  let best = keepBest(declarations, (declaration) => fitness(declaration, space, rules));
  best = keepBest(best, (each) => (isInactive(context, each, rules) ? POSSIBLE : FIT));
  // With overloads, a prototype yields only to the body with the same parameters, which overloads.ts decides.
  if (!rules.overloads || best[0]?.category !== "callable") {
    best = keepBest(best, ({ flags }) => (flags & Flag.Declaration ? POSSIBLE : FIT));
  }
  best = keepBest(best, ({ flags }) => (flags & Flag.Getter ? FIT : POSSIBLE));
  // Of `class Order` and `object Order` the class is taken, and its companion is found through it.
  best = keepBest(best, ({ kind }) => (kind === "object" ? POSSIBLE : FIT));
  if (rules.declaresInOrder) return best.slice(-1);
  const [first] = best;
  const areParts = first?.namespace !== undefined && best.every((each) => each.namespace === first.namespace);
  return areParts ? [first] : best;
}

/** What says whether a declaration or an import is in the default build. */
type Conditional = Pick<SymbolFact, "flags" | "macros">;

export interface ScopeEntry {
  readonly value: Value;
  readonly fact: Conditional;
  /** Whether it is a declaration of the module itself, not an import. */
  readonly isOwn: boolean;
}

/** The same choice among a module's declarations and imports. */
export function bestOf(
  context: ResolveContext,
  options: readonly ScopeEntry[],
  space: Space,
  rules: LookupRules,
): Value | undefined {
  if (options.length === 1 && options[0]?.value.kind !== "module" && !rules.separateVariables && !rules.separateTypes)
    return options[0]?.value;
  let best = keepBest(options, ({ value }) => valueFitness(value, space, rules));
  best = keepBest(best, ({ fact }) => (isInactive(context, fact, rules) ? POSSIBLE : FIT));
  if (best.length <= 1) return best[0]?.value;
  best = keepBest(best, ({ value }) =>
    value.kind === "named" && value.candidates[0]?.declaration.kind === "object" ? POSSIBLE : FIT,
  );
  const values = best.map((option) => option.value);
  const areOverloads = values.every((value) => value.kind === "named" && !value.isDoubtful);
  if (!areOverloads || !(rules.overloads || best.every((option) => option.isOwn))) return either(values);
  return merged(values as Named[]);
}

/** Overloads of one name, which a call tells apart. */
export function merged(names: readonly Named[]): Named {
  const candidates = new Map<Declaration, Candidate>();
  for (const candidate of names.flatMap((name) => name.candidates)) {
    if (!candidates.has(candidate.declaration)) candidates.set(candidate.declaration, candidate);
  }
  return { ...(names[0] as Named), candidates: [...candidates.values()] };
}

/**
 * In `without_tls! { fn connect() {} }`, it is if that macro puts `#[cfg(not(feature = "tls"))]` on what it is given.
 * A macro needs no import, so it is found by name, and its namesakes must agree.
 */
function isInactive({ repository }: ResolveContext, { flags, macros }: Conditional, rules: LookupRules): boolean {
  if (flags & Flag.Inactive) return true;
  if (!macros) return false;
  return macros.some((name) => {
    repository.noteName(name);
    const definitions = repository
      .unitsOffering(LookupKey.topLevel(rules.family, name))
      .flatMap((unit) => unit.named(name))
      .filter((each) => each.kind === "macro" && !(each.flags & Flag.Inactive));
    return definitions.length > 0 && definitions.every((each) => each.flags & Flag.Deactivates);
  });
}

function valueFitness(value: Value, space: Space, rules: LookupRules): number {
  if (value.kind === "named") return fitness((value.candidates[0] as Candidate).declaration, space, rules);
  if (value.kind !== "module") return value.kind === "unknown" ? POSSIBLE : FIT;
  if (space === Space.Type) return FIT;
  return rules.separateTypes || (rules.separateMembers && space !== Space.Value) ? UNFIT : POSSIBLE;
}

function fitness({ kind, category, flags }: Declaration, space: Space, rules: LookupRules): number {
  const isMacro = kind === "macro" && rules.separateMembers === true;
  if (space === Space.Macro || isMacro) return space === Space.Macro && kind === "macro" ? FIT : UNFIT;
  // In `class Cart { Cart() {} }` the name means the class, and the constructor is found through that.
  if (kind === "constructor" && rules.overloads && !rules.callsWithoutParentheses) return UNFIT;
  if (rules.separateTypes && (space === Space.Type) !== (category === "type" || category === "module")) return UNFIT;
  const isOnlyType = kind === "interface" || kind === "type" || kind === "trait";
  switch (space) {
    case Space.Type:
      if (category === "type" || category === "module") return FIT;
      return rules.typesAreValues || kind === "variant" ? POSSIBLE : UNFIT;
    case Space.Call:
      if (category === "callable") return FIT;
      if (category === "value")
        return rules.separateVariables || (rules.separateMembers && kind === "field") ? UNFIT : POSSIBLE;
      if (category === "module") return rules.separateMembers ? UNFIT : POSSIBLE;
      return isOnlyType ? POSSIBLE : FIT;
    default:
      if (category === "callable" && flags & Flag.Getter) return FIT;
      if (category === "callable" && (rules.methodsAreNotValues || rules.separateVariables)) return UNFIT;
      if (category === "callable") return rules.separateMembers ? POSSIBLE : FIT;
      return isOnlyType || category === "module" ? POSSIBLE : FIT;
  }
}

function keepBest<T>(items: readonly T[], score: (item: T) => number): readonly T[] {
  const scores = items.map(score);
  const best = scores.includes(FIT) ? FIT : POSSIBLE;
  return items.filter((_, at) => scores[at] === best);
}
