// Where files are pasted together, a function or variable is declared in a header and defined elsewhere.

import { Flag, Space } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { findAddition } from "../evaluate/additions.ts";
import { evaluate, instanceOf } from "../evaluate/evaluate.ts";
import { declaredInNamespace, inclusionOf } from "../evaluate/namespaces.ts";
import { haveSameParameters } from "../evaluate/overloads.ts";
import { constructorsOf } from "../evaluate/type-members.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import { type Candidate, NO_BINDINGS, typed } from "../values.ts";

/** A name with more definitions than this is every program's own, as `main` or `usage` is. */
const MAX_DEFINITIONS = 256;

/** The definitions of a prototype: one, or one for each platform or program. */
export function definitionsOf(context: ResolveContext, prototype: Declaration): readonly Declaration[] {
  const { unit, category, flags } = prototype;
  const isStaticField = prototype.kind === "field" && flags & Flag.Static;
  if (!unit.rules.textualImports || category === "type" || !(flags & Flag.Declaration || isStaticField)) return [];
  const namesakes = namesakesOf(context, prototype, unit).filter(
    (each) =>
      each !== prototype &&
      !(each.flags & Flag.Declaration) &&
      each.category === category &&
      !isMacro(each) &&
      // Beside a prototype in a class, a body is another overload: `name()` and `name() const`.
      !(
        each.unit === unit &&
        each.parent === prototype.parent &&
        parentOf(each)?.category === "type" &&
        unit.rules.overloads
      ) &&
      // A `static` function is its file's own.
      (each.unit === unit || !((flags | each.flags) & Flag.Private)),
  );
  if (namesakes.length > MAX_DEFINITIONS) return [];
  const fitting = (lenient: boolean): Declaration[] =>
    namesakes.filter((each) => hasParametersOf(context, each, prototype, lenient));
  const exact = fitting(false);
  const found = exact.length > 0 ? exact : fitting(true);
  const including = found.length > 1 ? found.filter((each) => includes(context, each.unit, unit)) : [];
  return including.length > 0 ? including : found;
}

/**
 * What a call certainly means when the definitions that remain differ only in their build: the calling file's own,
 * else the prototype that they share.
 */
export function sharedTargetOf(
  context: ResolveContext,
  candidates: readonly Candidate[],
  from: Unit,
): Declaration | undefined {
  const definitions = candidates.map((each) => each.declaration);
  const [first] = definitions as [Declaration];
  if (!from.rules.textualImports || new Set(definitions.map((each) => each.unit)).size < 2) return undefined;
  const declared = namesakesOf(context, first, from)
    .filter((each) => each.flags & Flag.Declaration && includes(context, from, each.unit))
    .map((prototype) => ({ prototype, defined: definitionsOf(context, prototype) }));
  // A copy of the function under another header, as in a library's single-file edition, is out of sight.
  const inSight = definitions.filter(
    (each) => includes(context, from, each.unit) || declared.some(({ defined }) => defined.includes(each)),
  );
  if (inSight.length === 0) return undefined;
  const prototype = declared.find(({ defined }) => inSight.every((each) => defined.includes(each)))?.prototype;
  const own = definitions.filter((each) => each.unit === from);
  return prototype && own.length === 1 ? own[0] : prototype;
}

/** The declarations and definitions of the same name in the same namespace or type. */
function namesakesOf(context: ResolveContext, symbol: Declaration, from: Unit): readonly Declaration[] {
  const { unit, name, owner, kind } = symbol;
  const parent = parentOf(symbol) as Declaration;
  const ownerId = owner ?? (parent.kind === "extension" ? parent.owner : undefined);
  const home = ownerId === undefined ? typed(parent) : instanceOf(context, evaluate(context, unit, ownerId));
  if (home.kind === "namespace") return declaredInNamespace(context, unit.rules, home.name, name, from);
  if (home.kind !== "typed") return [];
  const { declaration } = home;
  if (kind === "constructor")
    return constructorsOf(context, home, unit)?.candidates.map((each) => each.declaration) ?? [];
  context.repository.noteName(name);
  const { namespace } = declaration;
  const inside =
    namespace === undefined
      ? declaration.unit.membersNamed(declaration, name)
      : declaredInNamespace(context, unit.rules, namespace, name, from);
  if (declaration.category === "module") return inside;
  const space = symbol.category === "callable" ? Space.Call : Space.Value;
  const added = findAddition(context, home, {
    name,
    space,
    from: unit,
    isWildcard: false,
    receivers: undefined,
    hops: 0,
  });
  // `+ (id)shared` and `- (id)shared` are different methods.
  const isOnSameSide = (each: Declaration): boolean =>
    unit.rules.overloads || !((each.flags ^ symbol.flags) & Flag.Static);
  return [...new Set([...inside, ...(added?.candidates.map((each) => each.declaration) ?? [])])].filter(isOnSameSide);
}

function hasParametersOf(context: ResolveContext, a: Declaration, b: Declaration, lenient: boolean): boolean {
  if (a.category !== "callable" || !a.unit.rules.overloads || !b.unit.rules.overloads) return true;
  const [ours, theirs] = [a, b].map((declaration) => ({ declaration, bindings: NO_BINDINGS })) as [
    Candidate,
    Candidate,
  ];
  return haveSameParameters(context, ours, theirs, lenient);
}

function isMacro({ kind }: Declaration): boolean {
  return kind === "macro" || kind === "constant";
}

function includes(context: ResolveContext, file: Unit, header: Unit): boolean {
  return inclusionOf(context, file).units.has(header.path);
}
