// One file's references in, its edges out. An edge is certain only when a look-up proves it.

import { Op, type ReferenceFact } from "../model/facts.ts";
import { linkSender } from "./channels/deliveries.ts";
import { ResolveContext } from "./context.ts";
import { EdgeBuilder, type Reference, type ResolvedEdge } from "./edges/builder.ts";
import { linkCall } from "./edges/call-edges.ts";
import { metInterfaces, overridden } from "./edges/hierarchy.ts";
import { linkImplicitCall } from "./edges/implicit-edges.ts";
import { linkDestructuring, linkInitialiser } from "./edges/key-edges.ts";
import { linkWithoutCall } from "./edges/name-edges.ts";
import { definitionsOf } from "./edges/prototypes.ts";
import type { Repository } from "./repository.ts";
import type { Unit } from "./unit.ts";

export interface Resolution {
  readonly edges: readonly ResolvedEdge[];
  /** The keys of everything that was looked up, found or not. */
  readonly lookups: Int32Array;
}

const LINKERS = { "implicit call": linkImplicitCall, initialiser: linkInitialiser, destructuring: linkDestructuring };

export function resolveFile(repository: Repository, path: string): Resolution {
  const unit = repository.unit(path);
  const edges = unit ? edgesOf(new ResolveContext(repository), unit) : [];
  return { edges, lookups: repository.takeLookups() };
}

function edgesOf(context: ResolveContext, unit: Unit): ResolvedEdge[] {
  const builder = new EdgeBuilder(context, unit);
  for (let at = 0; at < unit.references.length; at++) {
    const [kind, expression, source, line, manner] = unit.references.at(at) as ReferenceFact;
    builder.attempt({ kind, expression, source, line }, manner ? LINKERS[manner] : linkReference);
  }
  for (const mark of unit.marks) if (mark.type === "send") builder.attempt(mark, linkSender);
  for (const declaration of unit.declarations) {
    const dispatches = context.attempt(() => [
      ...overridden(context, declaration),
      ...metInterfaces(context, declaration),
    ]);
    const start = { source: declaration.index, line: declaration.line };
    for (const { kind, target, evidence } of dispatches ?? []) builder.add(kind, start, target, evidence);
    const definitions = unit.rules.textualImports && context.attempt(() => definitionsOf(context, declaration));
    for (const definition of definitions || []) builder.add("declares", start, definition, "qualified name");
  }
  unit.forgetExpressions();
  context.end();
  return builder.edges;
}

function linkReference(builder: EdgeBuilder, reference: Reference): void {
  const { unit } = builder;
  const expression = unit.expression(reference.expression);
  if (expression.op !== Op.Call && expression.op !== Op.New) linkWithoutCall(builder, reference);
  // In `class Page extends withAuth(Base)` the function that is called is no supertype.
  else if (reference.kind !== "extends" && reference.kind !== "implements")
    linkCall(builder, reference, expression.callee, { unit, ids: expression.args });
}
