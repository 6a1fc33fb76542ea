// The edges of dispatch: which method overrides or implements which, and which type meets an interface without naming it.

import { Flag, Space, UNKNOWN } from "../../model/facts.ts";
import type { Evidence } from "../../model/graph.ts";
import { shapeOf } from "../evaluate/arguments.ts";
import { evaluate, instanceOf, settle } from "../evaluate/evaluate.ts";
import { memberOf } from "../evaluate/members.ts";
import { modulesOf } from "../evaluate/namespaces.ts";
import { haveSameParameters } from "../evaluate/overloads.ts";
import { compareTypes, directSupertypes, extendsForeign, MAX_ANCESTORS } from "../evaluate/supertypes.ts";
import { isMethod, Key } from "../incremental/keys.ts";
import type { Run } from "../run.ts";
import { type Declaration, parentOf } from "../unit.ts";
import { type Candidate, NO_BINDINGS, type TypedValue, typed, type Value } from "../values.ts";

export interface Dispatch {
  readonly kind: "implements" | "overrides";
  readonly target: Declaration;
  readonly evidence: Evidence;
}

/** The methods of supertypes that this one stands in for. */
export function overridden(run: Run, method: Declaration): Dispatch[] {
  const container = parentOf(method);
  const { unit } = method;
  if (container?.category === "module" && container.supertypes && method.category === "callable")
    return callbacksMet(run, method, container);
  if (!isMethod(method) || method.flags & (Flag.Local | Flag.Declaration | Flag.Scoped) || !container) return [];
  if (
    method.name === unit.rules.constructorName ||
    (method.flags & Flag.Static && container.kind !== "extension" && !unit.rules.separateStatics)
  )
    return [];
  if (unit.rules.structuralInterfaces) return metByMethod(run, method);
  const targets = new Set<Declaration>();
  for (const supertype of supertypesAround(run, method, container)) {
    const side = supertype.kind === "typed" && method.flags & Flag.Static ? { ...supertype, isType: true } : supertype;
    const found = memberOf(run, side, method.name, Space.Call, unit);
    if (found?.kind !== "named" || found.isDoubtful) continue;
    const own = { declaration: method, bindings: NO_BINDINGS };
    const matches = (lenient: boolean): Candidate | undefined =>
      found.candidates.find(
        (each) =>
          each.declaration.category === "callable" &&
          (!unit.rules.overloads || haveSameParameters(run, own, each, lenient)),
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
function callbacksMet(run: Run, callback: Declaration, module: Declaration): Dispatch[] {
  const { unit, name } = callback;
  return (module.supertypes ?? []).flatMap((id) => {
    const contract = settle(run, evaluate(run, unit, id));
    const modules =
      contract.kind === "namespace"
        ? modulesOf(run, contract, unit)
        : contract.kind === "module"
          ? [contract.declaration]
          : [];
    run.repository.noteName(name);
    return modules
      .flatMap((each) => each.unit.membersNamed(each, name))
      .filter(
        (each) =>
          each.flags & Flag.Abstract && shapeOf(each)?.parameters.length === shapeOf(callback)?.parameters.length,
      )
      .map((target): Dispatch => ({ kind: "implements", target, evidence: "supertype" }));
  });
}

function supertypesAround(run: Run, method: Declaration, container: Declaration): readonly Value[] {
  const { unit } = method;
  if (container.kind === "extension") {
    return (container.supertypes ?? []).map((id) => instanceOf(run, evaluate(run, unit, id)));
  }
  const type = method.owner === undefined ? typed(container) : instanceOf(run, evaluate(run, unit, method.owner));
  return type.kind === "typed" ? directSupertypes(run, type) : [];
}

export function isContract({ kind }: Declaration): boolean {
  return kind === "interface" || kind === "trait";
}

function metByMethod(run: Run, method: Declaration): Dispatch[] {
  const owner = method.owner === undefined ? undefined : instanceOf(run, evaluate(run, method.unit, method.owner));
  if (owner?.kind !== "typed") return [];
  return interfacesWith(run, method)
    .filter((each) => run.attempt(() => meets(run, owner, parentOf(each) as Declaration)))
    .map((target) => ({ kind: "implements", target, evidence: "method set" }));
}

/** The interfaces that a type has all the methods of, in a language where that is enough. */
export function metInterfaces(run: Run, type: Declaration): Dispatch[] {
  const { unit } = type;
  if (!unit.rules.structuralInterfaces || type.category !== "type" || type.kind === "interface") return [];
  const candidates = new Set<Declaration>();
  for (const method of methodsOf(run, typed(type), new Set())) {
    for (const each of interfacesWith(run, method)) candidates.add(parentOf(each) as Declaration);
  }
  return [...candidates]
    .filter((contract) => run.attempt(() => meets(run, typed(type), contract)))
    .map((target) => ({ kind: "implements", target, evidence: "method set" }));
}

/** The methods declared for a type's name anywhere, and those of what it embeds. */
function methodsOf(run: Run, type: Value, seen: Set<Declaration>): Declaration[] {
  if (type.kind !== "typed" || seen.has(type.declaration) || seen.size > MAX_ANCESTORS) return [];
  const { declaration } = type;
  const { unit, name } = declaration;
  seen.add(declaration);
  run.repository.noteName(name);
  const files = run.repository.unitsOffering(Key.methodSet(unit.rules.family, unit.file.namespace ?? "", name));
  const own =
    declaration.kind === "interface"
      ? unit.membersOf(declaration)
      : files.flatMap((file) => file.declarations.filter((each) => each.ownerName === name));
  return [...own, ...directSupertypes(run, type).flatMap((above) => methodsOf(run, above, seen))];
}

function interfacesWith(run: Run, { name, unit }: Declaration): Declaration[] {
  run.repository.noteName(name);
  return run.repository
    .unitsOffering(Key.interfaceMethod(unit.rules.family, name))
    .flatMap((file) =>
      file.named(name).filter((each) => parentOf(each)?.kind === "interface" && each.category === "callable"),
    );
}

function meets(run: Run, type: TypedValue, contract: Declaration): boolean {
  // A test's own interfaces say nothing about the code that it tests.
  if (contract.flags & Flag.Test && !(type.declaration.flags & Flag.Test)) return false;
  return methodsOf(run, typed(contract), new Set()).every((wanted) => {
    const found = memberOf(run, type, wanted.name, Space.Call, type.declaration.unit);
    if (found?.kind !== "named") return found?.kind === "foreign" && found.name === "" && extendsForeign(run, type);
    const required = { declaration: wanted, bindings: NO_BINDINGS };
    return found.candidates.some(
      (each) => haveSameParameters(run, each, required, true) && haveSameResult(run, each.declaration, wanted),
    );
  });
}

function haveSameResult(run: Run, a: Declaration, b: Declaration): boolean {
  const [ours, theirs] = [a, b].map((each) => {
    const result = evaluate(run, each.unit, shapeOf(each)?.result ?? UNKNOWN);
    return result.kind === "tuple" ? result.items : [result];
  }) as [Value[], Value[]];
  return (
    ours.length === theirs.length && ours.every((type, at) => compareTypes(type, theirs[at] as Value) !== "different")
  );
}
