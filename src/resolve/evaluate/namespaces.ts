// Finds a name in a namespace that many files share.

import { ALL_NAMES, Flag, Op, type Space } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import type { Inclusion, ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import { named, type Value } from "../values.ts";
import { additionsNamed } from "./additions.ts";
import { evaluate, settle } from "./evaluate.ts";
import { bestDeclarations } from "./preference.ts";
import type { Access } from "./scopes.ts";

/** A namespace of more files is a package such as `com.shop`, which no one symbol declares. */
const MAX_NAMESPACE_FILES = 64;

export function memberOfNamespace(
  context: ResolveContext,
  rules: LookupRules,
  namespace: string,
  name: string,
  space: Space,
  from: Unit,
): Value | undefined {
  const declarations = bestDeclarations(
    context,
    declaredInNamespace(context, rules, namespace, name, from),
    space,
    rules,
  );
  if (declarations.length > 0) return named(declarations);
  return (
    subNamespace(context, rules, namespace ? `${namespace}.${name}` : name) ?? facadeOf(context, rules, namespace, name)
  );
}

export function facadeOf(
  context: ResolveContext,
  rules: LookupRules,
  namespace: string,
  name: string,
): Value | undefined {
  return rules.modules?.isFacade?.(name, context.repository)
    ? { kind: "namespace", name: namespace, rules }
    : undefined;
}

/** Every file's members of this name in a namespace. The asking file's own come first. */
export function declaredInNamespace(
  context: ResolveContext,
  rules: LookupRules,
  namespace: string,
  name: string,
  from: Unit,
): Declaration[] {
  context.repository.noteName(name);
  const found = from.membersIn(namespace, name);
  if (!rules.overloads && found.some(isDefinitive)) return found;
  const paths = pathsDeclaring(context, rules, namespace, name, from);
  if (found.length + paths.length === 0) return found;
  const included = rules.textualImports && paths.length > 0 ? inclusionOf(context, from).units : undefined;
  for (const path of included ? paths : []) {
    const unit = included?.get(path);
    if (unit && unit !== from) found.push(...unit.membersIn(namespace, name));
  }
  // A definition in an included header is the one. A mere prototype there has its body in any other file.
  const isComplete =
    included &&
    found.some(isDefinitive) &&
    !found.some(({ flags, category }) => flags & Flag.Declaration && category !== "type");
  for (const path of isComplete ? [] : paths) {
    const unit = path === from.path || included?.has(path) ? undefined : context.repository.unit(path);
    if (unit) found.push(...unit.membersIn(namespace, name).filter((member) => !(member.flags & Flag.Private)));
  }
  if (found.some((member) => member.flags & Flag.Declaration)) {
    const ownerName = namespace.slice(namespace.lastIndexOf(".") + 1);
    found.push(
      ...additionsNamed(context, rules, ownerName, name).filter((each) => isAddedTo(context, each, namespace)),
    );
  }
  const visible = found.filter((member) => !isInteropOf(member, member.unit, from));
  return nearest(context, visible, from);
}

/** Whether the member exists only for other languages than that of `from`, as a generated `getName()` does. */
export function isInteropOf({ flags }: { readonly flags: number }, home: Unit, from: Unit): boolean {
  return (flags & Flag.Interop) !== 0 && home.rules === from.rules;
}

/** Of the thousand files that say `module Shop`, one is enough to find `Shop`, unless the nearest must be found. */
function pathsDeclaring(
  context: ResolveContext,
  rules: LookupRules,
  namespace: string,
  name: string,
  from: Unit,
): readonly string[] {
  const key = LookupKey.namespaceMember(rules.family, namespace, name);
  const paths = context.repository.pathsOffering(key);
  const parts = context.repository.pathsOffering(LookupKey.reopening(key));
  if (parts.length === 0) return paths;
  const needsAll = rules.textualImports || from.rules.modules?.distance;
  return [...new Set([...paths, ...(needsAll ? parts : parts.slice(0, 1))])].sort();
}

export function inNamespaces(
  context: ResolveContext,
  module: Declaration,
  name: string,
  space: Space,
  access: Access,
): Value | undefined {
  const { unit } = module;
  const { rules } = unit;
  for (let namespace = module.namespace; namespace !== undefined; ) {
    const declarations = bestDeclarations(
      context,
      declaredInNamespace(context, rules, namespace, name, unit),
      space,
      rules,
    );
    if (declarations.length > 0)
      return { ...named(declarations), isDoubtful: isUndeclared(context, declarations, unit) };
    if (!rules.nestedNamespaces || access.via !== "inside" || namespace === "") break;
    const inner = subNamespace(context, rules, `${namespace}.${name}`);
    if (inner || rules.nestedNamespaces === "inward") return inner;
    namespace = outerNamespace(namespace);
    // The module around this one takes over, with its own imports.
    if (namespace === parentOf(module)?.namespace) break;
  }
  return undefined;
}

export function outerNamespace(namespace: string): string {
  return namespace.slice(0, Math.max(0, namespace.lastIndexOf(".")));
}

export function subNamespace(context: ResolveContext, rules: LookupRules, name: string): Value | undefined {
  const exists = context.repository.pathsOffering(LookupKey.namespace(rules.family, name)).length > 0;
  return exists ? { kind: "namespace", name, rules } : undefined;
}

/** The module symbols that declare a namespace. */
export function modulesOf(
  context: ResolveContext,
  { name, rules }: Value & { kind: "namespace" },
  from: Unit,
): Declaration[] {
  const { repository } = context;
  const key = LookupKey.namespace(rules.family, name);
  const units = repository.pathsOffering(key).length > MAX_NAMESPACE_FILES ? [from] : repository.unitsOffering(key);
  const modules = units.flatMap((unit) => unit.scopesIn(name)).filter((scope) => scope.index > 0);
  return nearest(context, modules, from);
}

/** Of two `struct Config` in different targets of a build, a file means the one in its own. */
export function nearest(context: ResolveContext, declarations: Declaration[], from: Unit): Declaration[] {
  const distance = from.rules.modules?.distance;
  if (!distance || from.isPrelude || declarations.length <= Number(from.rules.modules?.seesAll === true))
    return declarations;
  const distances = declarations.map(({ unit }) =>
    unit === from || unit.isPrelude ? 0 : distance(from.path, unit.path, context.repository),
  );
  // An overload, or a declaration without a body, is kept however far it is. The methods of one class are not far apart.
  const groups = declarations.map((declaration) => {
    const { category, flags } = declaration;
    if (flags & Flag.Declaration) return undefined;
    if (!from.rules.overloads || category !== "callable") return "";
    const parent = parentOf(declaration);
    return parent?.category === "type" ? `${parentOf(parent)?.namespace} ${parent.name}` : undefined;
  });
  const least = new Map<string | undefined, number>();
  groups.forEach((group, at) => {
    if (group !== undefined) least.set(group, Math.min(least.get(group) ?? Number.MAX_VALUE, distances[at] as number));
  });
  return declarations.filter((_, at) => (distances[at] as number) <= (least.get(groups[at]) ?? Number.MAX_VALUE));
}

export function inclusionOf(context: ResolveContext, start: Unit): Inclusion {
  let inclusion = context.inclusions.get(start);
  if (inclusion) return inclusion;
  inclusion = { units: new Map([[start.path, start]]), importers: [] };
  context.inclusions.set(start, inclusion);
  // A map's iterator also visits the entries that are added on the way.
  for (const unit of inclusion.units.values()) {
    let inclusions = 0;
    for (const { value } of unit.aliasesNamed(unit.file, ALL_NAMES)) {
      if (unit.expression(value).op !== Op.Module) continue;
      const target = evaluate(context, unit, value);
      if (target.kind === "module") inclusion.units.set(target.declaration.unit.path, target.declaration.unit);
      inclusions++;
    }
    if (unit !== start && unit.aliasCount > inclusions) inclusion.importers.push(unit);
  }
  return inclusion;
}

export function isDefinitive(declaration: Declaration): boolean {
  return !(declaration.flags & (Flag.Declaration | Flag.Open));
}

function isAddedTo(context: ResolveContext, { unit, owner }: Declaration, namespace: string): boolean {
  const value = owner === undefined ? undefined : settle(context, evaluate(context, unit, owner));
  return value?.kind === "namespace" && value.name === namespace;
}

/** A function that no included file declares may as well be a library's. */
function isUndeclared(context: ResolveContext, [first]: readonly Declaration[], from: Unit): boolean {
  if (!from.rules.textualImports || first?.category !== "callable" || parentOf(first)?.namespace !== "") return false;
  const { units } = inclusionOf(context, from);
  return !context.repository
    .pathsOffering(LookupKey.namespaceMember(from.rules.family, "", first.name))
    .some((path) => units.has(path));
}
