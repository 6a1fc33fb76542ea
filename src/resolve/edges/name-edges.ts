// The edges of a reference that is not written as a call: an import, a supertype, or a name that is read.

import { type ExpressionId, Flag, Op, Space } from "../../model/facts.ts";
import { fileNameOf } from "../../text/paths.ts";
import type { ResolveContext } from "../context.ts";
import { acceptsCount } from "../evaluate/arguments.ts";
import { evaluate, instanceOf, isCalledByReading, MAX_READ_OVERLOADS } from "../evaluate/evaluate.ts";
import { modulesOf } from "../evaluate/namespaces.ts";
import { withoutHidden } from "../evaluate/overloads.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Candidate, Named, Value } from "../values.ts";
import type { EdgeBuilder, Reference } from "./builder.ts";
import { guessCallee } from "./guess.ts";
import { isContract } from "./hierarchy.ts";
import { evidenceFor, throughAliases, withoutTypeArguments } from "./targets.ts";

export function linkWithoutCall(builder: EdgeBuilder, reference: Reference): void {
  const { context, unit } = builder;
  const { kind } = reference;
  const isSpecifier = unit.expression(reference.expression).op === Op.Module;
  const head = withoutTypeArguments(unit, reference.expression);
  const value = evaluate(context, unit, head);
  // `alias Shop.Cart` names a namespace, which is mostly one module's.
  const mayBeModule = value.kind === "namespace" && (kind === "implements" || (kind === "imports" && !isSpecifier));
  const modules = mayBeModule ? modulesOf(context, value, unit) : undefined;
  if (modules?.length === 1) builder.add(kind, reference, modules[0] as Declaration, "import");
  else if (kind === "imports") linkImport(builder, reference, value, isSpecifier);
  else if (value.kind === "module" && (isSpecifier || kind === "implements"))
    builder.add(kind, reference, value.declaration, "import");
  else if (value.kind === "named")
    linkName(builder, reference, head, kind === "references" ? value : throughAliases(context, value));
  else if (unit.rules.readingCalls && kind === "references") {
    const guesses = guessCallee(context, unit, head, value, { unit, ids: [] }, unit.declaration(reference.source));
    for (const guess of guesses) builder.add("calls", reference, guess, "name only");
  }
}

function linkName(builder: EdgeBuilder, reference: Reference, id: ExpressionId, value: Named): void {
  const { context, unit } = builder;
  const { kind, source, line } = reference;
  const expression = unit.expression(id);
  // `cart.total` calls `get total()`. The method reference `cart::total` does not, and is looked up as a callee.
  const isRead = kind === "references" && !("space" in expression && expression.space === Space.Call);
  const called = isRead ? value.candidates.filter(isCalledByReading) : [];
  const all = called.length > 0 ? called : value.candidates;
  const mayNarrow = unit.rules.overloads && all.length > 1 && all.length <= MAX_READ_OVERLOADS;
  const candidates = mayNarrow ? narrowed(context, all, called.length > 0) : all;
  const { declaration } = candidates[0] as Candidate;
  if (kind === "references" && isIdle(unit, reference, declaration)) return;
  const from = kind === "implements" || kind === "extends" ? typeBehind(context, unit, source) : source;
  // `class Store : Base, Closeable` writes a base class and an interface alike.
  const conforms = kind === "extends" && isContract(declaration) && !isContract(unit.declaration(from));
  const actual = called.length > 0 ? "calls" : conforms ? "implements" : kind;
  builder.addAll(actual, { source: from, line }, candidates, evidenceFor(context, unit, id, value, candidates));
}

/** Whether an edge would tell nothing: to a module, from a symbol's header to itself, or to the open type around. */
function isIdle(unit: Unit, { source, line }: Reference, target: Declaration): boolean {
  if (target.category === "module") return true;
  if (target.unit === unit && target.index === source && target.line === line) return true;
  // In `partial class Cart { Cart Copy() … }` the name means every part of `Cart`, and an edge leads to only one.
  return target.namespace !== undefined && isInside(unit, source, target.namespace);
}

function isInside(unit: Unit, symbol: number, namespace: string): boolean {
  const declaration = unit.declarations[symbol];
  return (
    declaration !== undefined && (declaration.namespace === namespace || isInside(unit, declaration.parent, namespace))
  );
}

/** The edge of `impl Display for Cart` starts at `Cart` when that is in the same file, and else at the block. */
function typeBehind(context: ResolveContext, unit: Unit, source: number): number {
  const { owner, kind } = unit.declaration(source);
  const type =
    kind === "extension" && owner !== undefined ? instanceOf(context, evaluate(context, unit, owner)) : undefined;
  return type?.kind === "typed" && type.declaration.unit === unit ? type.declaration.index : source;
}

function narrowed(context: ResolveContext, candidates: readonly Candidate[], isCalled: boolean): readonly Candidate[] {
  const suited = candidates.filter(({ declaration }) => !isCalled || acceptsCount(declaration, 0));
  const isCallable = candidates.every(({ declaration }) => declaration.category === "callable");
  return isCallable && suited.length > 0 ? withoutHidden(context, suited) : candidates;
}

function linkImport(builder: EdgeBuilder, reference: Reference, value: Value, isSpecifier: boolean): void {
  if (value.kind === "module") builder.add("imports", reference, value.declaration, "import");
  else if (value.kind === "named" && !value.isBridged) {
    const isCertain = value.candidates.length === 1 && !value.isDoubtful;
    builder.addAll("imports", reference, value.candidates, isCertain ? "import" : "one of several definitions");
  } else if (value.kind === "namespace" && isSpecifier) {
    const file = mainFileOf(builder, value.name);
    if (file) builder.add("imports", reference, file, "import");
  }
}

/** The file that stands for a package: `cart/cart.go` for `import "shop/cart"`, or without one the first. */
function mainFileOf({ context: { repository }, unit }: EdgeBuilder, namespace: string): Declaration | undefined {
  const paths = repository.pathsOffering(LookupKey.namespace(unit.rules.family, namespace));
  const stem = `${fileNameOf(namespace)}.`;
  for (const path of [...paths.filter((each) => fileNameOf(each).startsWith(stem)), ...paths]) {
    const file = repository.unit(path)?.file;
    if (file?.namespace === namespace && !(file.flags & (Flag.Test | Flag.Inactive))) return file;
  }
  return undefined;
}
