// The edges of dispatch: which method overrides or implements which, and which type meets which interface.

import { Flag, Space, UNKNOWN } from "../../model/facts.ts";
import type { Evidence } from "../../model/graph.ts";
import type { ResolveContext } from "../context.ts";
import { writtenSignatureOf } from "../evaluate/arguments.ts";
import { evaluate, instanceOf, settle } from "../evaluate/evaluate.ts";
import { memberOf } from "../evaluate/members.ts";
import { modulesOf } from "../evaluate/namespaces.ts";
import { haveSameParameters, withoutHidden } from "../evaluate/overloads.ts";
import { compareTypes, directSupertypes, extendsForeign, MAX_ANCESTORS } from "../evaluate/supertypes.ts";
import { isMethod, LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf } from "../unit.ts";
import { type Candidate, NO_BINDINGS, type TypedValue, typed, type Value } from "../values.ts";

export interface Dispatch {
  readonly kind: "implements" | "overrides";
  readonly target: Declaration;
  readonly evidence: Evidence;
}

/** The methods of supertypes that this one stands in for. */
export function overridden(context: ResolveContext, method: Declaration): Dispatch[] {
  const container = parentOf(method);
  const { unit } = method;
  if (container?.category === "module" && container.supertypes && method.category === "callable")
    return callbacksMet(context, method, container);
  if (!isMethod(method) || method.flags & (Flag.Local | Flag.Declaration | Flag.Scoped) || !container) return [];
  if (
    method.name === unit.rules.constructorName ||
    (method.flags & Flag.Static && container.kind !== "extension" && !unit.rules.separateStatics)
  )
    return [];
  if (unit.rules.structuralInterfaces) return metByMethod(context, method);
  const targets = new Set<Declaration>();
  for (const supertype of supertypesAround(context, method, container)) {
    const side = supertype.kind === "typed" && method.flags & Flag.Static ? { ...supertype, isType: true } : supertype;
    const found = memberOf(context, side, method.name, Space.Call, unit);
    if (found?.kind !== "named" || found.isDoubtful) continue;
    const own = { declaration: method, bindings: NO_BINDINGS };
    // Calls go to a method's body, not to its prototype in the class.
    const above = unit.rules.textualImports ? withoutHidden(context, found.candidates) : found.candidates;
    const matches = (lenient: boolean): Candidate | undefined =>
      above.find(
        (each) =>
          each.declaration.category === "callable" &&
          (!unit.rules.overloads || haveSameParameters(context, own, each, lenient)),
      );
    const target = (matches(false) ?? matches(true))?.declaration;
    if (target && target !== method && !(target.flags & Flag.Private && unit.rules.overloads)) targets.add(target);
  }
  return Array.from(targets, (target) => ({
    kind: isContract(parentOf(target) as Declaration) ? "implements" : "overrides",
    target,
    evidence: "supertype",
  }));
}

/** Under `@behaviour Worker`, `def run(job)` implements the `@callback run(job)` of `Worker`. */
function callbacksMet(context: ResolveContext, callback: Declaration, module: Declaration): Dispatch[] {
  const { unit, name } = callback;
  return (module.supertypes ?? []).flatMap((id) => {
    const contract = settle(context, evaluate(context, unit, id));
    const modules =
      contract.kind === "namespace"
        ? modulesOf(context, contract, unit)
        : contract.kind === "module"
          ? [contract.declaration]
          : [];
    context.repository.noteName(name);
    return modules
      .flatMap((each) => each.unit.membersNamed(each, name))
      .filter(
        (each) =>
          each.flags & Flag.Abstract &&
          writtenSignatureOf(each)?.parameters.length === writtenSignatureOf(callback)?.parameters.length,
      )
      .map((target): Dispatch => ({ kind: "implements", target, evidence: "supertype" }));
  });
}

function supertypesAround(context: ResolveContext, method: Declaration, container: Declaration): readonly Value[] {
  const { unit } = method;
  if (container.kind === "extension") {
    return (container.supertypes ?? []).map((id) => instanceOf(context, evaluate(context, unit, id)));
  }
  const type =
    method.owner === undefined ? typed(container) : instanceOf(context, evaluate(context, unit, method.owner));
  return type.kind === "typed" ? directSupertypes(context, type) : [];
}

export function isContract({ kind }: Declaration): boolean {
  return kind === "interface" || kind === "trait";
}

function metByMethod(context: ResolveContext, method: Declaration): Dispatch[] {
  const owner =
    method.owner === undefined ? undefined : instanceOf(context, evaluate(context, method.unit, method.owner));
  if (owner?.kind !== "typed") return [];
  return interfacesWith(context, method)
    .filter((each) => context.attempt(() => meets(context, owner, parentOf(each) as Declaration)))
    .map((target) => ({ kind: "implements", target, evidence: "method set" }));
}

/** The interfaces that a type has all the methods of, in a language where that is enough. */
export function metInterfaces(context: ResolveContext, type: Declaration): Dispatch[] {
  const { unit } = type;
  if (!unit.rules.structuralInterfaces || type.category !== "type" || type.kind === "interface") return [];
  const candidates = new Set<Declaration>();
  for (const method of methodsOf(context, typed(type), new Set())) {
    for (const each of interfacesWith(context, method)) candidates.add(parentOf(each) as Declaration);
  }
  return [...candidates]
    .filter((contract) => context.attempt(() => meets(context, typed(type), contract)))
    .map((target) => ({ kind: "implements", target, evidence: "method set" }));
}

/** The methods declared for a type's name anywhere, and those of what it embeds. */
function methodsOf(context: ResolveContext, type: Value, seen: Set<Declaration>): Declaration[] {
  if (type.kind !== "typed" || seen.has(type.declaration) || seen.size > MAX_ANCESTORS) return [];
  const { declaration } = type;
  const { unit, name } = declaration;
  seen.add(declaration);
  context.repository.noteName(name);
  const files = context.repository.unitsOffering(
    LookupKey.methodSet(unit.rules.family, unit.file.namespace ?? "", name),
  );
  const own =
    declaration.kind === "interface"
      ? unit.membersOf(declaration)
      : files.flatMap((file) => file.declarations.filter((each) => each.ownerName === name));
  return [...own, ...directSupertypes(context, type).flatMap((above) => methodsOf(context, above, seen))];
}

function interfacesWith(context: ResolveContext, { name, unit }: Declaration): Declaration[] {
  context.repository.noteName(name);
  return context.repository
    .unitsOffering(LookupKey.interfaceMethod(unit.rules.family, name))
    .flatMap((file) =>
      file.named(name).filter((each) => parentOf(each)?.kind === "interface" && each.category === "callable"),
    );
}

function meets(context: ResolveContext, type: TypedValue, contract: Declaration): boolean {
  // A test's own interfaces say nothing about the code that it tests.
  if (contract.flags & Flag.Test && !(type.declaration.flags & Flag.Test)) return false;
  return methodsOf(context, typed(contract), new Set()).every((wanted) => {
    const found = memberOf(context, type, wanted.name, Space.Call, type.declaration.unit);
    if (found?.kind !== "named") return found?.kind === "foreign" && found.name === "" && extendsForeign(context, type);
    const required = { declaration: wanted, bindings: NO_BINDINGS };
    return found.candidates.some(
      (each) => haveSameParameters(context, each, required, true) && haveSameResult(context, each.declaration, wanted),
    );
  });
}

function haveSameResult(context: ResolveContext, a: Declaration, b: Declaration): boolean {
  const [ours, theirs] = [a, b].map((each) => {
    const result = evaluate(context, each.unit, writtenSignatureOf(each)?.result ?? UNKNOWN);
    return result.kind === "tuple" ? result.items : [result];
  }) as [Value[], Value[]];
  return (
    ours.length === theirs.length && ours.every((type, at) => compareTypes(type, theirs[at] as Value) !== "different")
  );
}
