// Finds a name in modules and namespaces, through imports, re-exports and wildcards.

import { ALL_NAMES, Flag, MODULE_VALUE, Space } from "../../model/facts.ts";
import type { LookupRules, ModulePlace, ModuleTarget } from "../../model/language.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf, placeOf, type Unit } from "../unit.ts";
import { doubted, foreignPath, type Named, named, UNKNOWN_VALUE, type Value } from "../values.ts";
import { importedOffer } from "./bridges.ts";
import { MAX_MEMBER_DEPTH, WHOLE_VALUE_DEPTH } from "./depths.ts";
import { followAlias, inWildcards, isAliasVisible, isVisible } from "./imports.ts";
import { memberOf } from "./members.ts";
import { facadeOf, inNamespaces, isDefinitive, subNamespace } from "./namespaces.ts";
import { bestDeclarations, bestOf, merged, type ScopeEntry } from "./preference.ts";
import { isMisnamed, packageImportedAs } from "./unnamed-imports.ts";

export const DEFAULT_EXPORT = "default";

/** Who is asking, which decides what a module shows. */
export interface Access {
  readonly from: Unit;
  /** By a bare name in the module itself, by a path such as `shop.save`, or through `from shop import *`. */
  readonly via: "inside" | "path" | "wildcard";
  /** The modules that wildcards have already led to. */
  seen?: Set<Declaration>;
}

/** What an unqualified name means in a module. A name that nothing declares is foreign. */
export function lookUpName(context: ResolveContext, start: Declaration, name: string, space: Space): Value {
  const { unit } = start;
  const { rules } = unit;
  let inner: Declaration | undefined;
  for (let scope: Declaration | undefined = start; scope; scope = parentOf(scope)) {
    if (scope.category !== "module") continue;
    const found = findInModule(context, scope, name, space, { from: unit, via: "inside" });
    // In `module List = struct include List end` the inner `List` is an earlier one.
    const isUnfinished = rules.declaresInOrder && found?.kind === "named" && found.candidates[0]?.declaration === inner;
    const outer = isUnfinished
      ? (ambient(context, scope, name) ?? inWildcards(context, scope, name, space, { from: unit, via: "inside" }))
      : found;
    if (outer) return outer;
    if (rules.closedModules) break;
    inner = scope;
  }
  const { namespace } = unit.file;
  const inRoot =
    namespace !== undefined && (subNamespace(context, rules, name) ?? facadeOf(context, rules, namespace, name));
  const outside = inRoot || builtinNamed(context, rules, name, space);
  return (outside.kind === "foreign" && importedOffer(context, rules, name)) || outside;
}

export function builtinNamed(context: ResolveContext, rules: LookupRules, name: string, space: Space): Value {
  const prelude = context.repository.prelude(rules);
  const declarations = prelude && bestDeclarations(context, prelude.membersNamed(prelude.file, name), space, rules);
  return declarations?.length ? named(declarations) : foreignPath(name);
}

/** What an import's specifier means. */
export function moduleNamed(context: ResolveContext, scope: Declaration, specifier: string): Value {
  const { unit } = scope;
  const { repository } = context;
  if (specifier === "" && !unit.rules.modules) return { kind: "namespace", name: "", rules: unit.rules };
  const locate = (): ModuleTarget | undefined => unit.rules.modules?.locate(specifier, placeOf(scope), repository);
  return (
    targetValue(context, repository.locate(unit, `${scope.index} ${specifier}`, locate), unit) ?? foreignPath(specifier)
  );
}

export function memberOfModule(
  context: ResolveContext,
  module: Declaration,
  name: string,
  space: Space,
  from: Unit,
): Value | undefined {
  const found =
    findInModule(context, module, name, space, { from, via: "path" }) ??
    submodule(context, module.unit, placeOf(module), name);
  if (found) return found;
  const whole = wholeValueOf(context, module);
  if (name === DEFAULT_EXPORT && module.unit.rules.explicitExports)
    return whole ?? { kind: "module", declaration: module };
  if (!whole || context.depth > MAX_MEMBER_DEPTH) return undefined;
  context.depth += WHOLE_VALUE_DEPTH;
  const member = memberOf(context, whole, name, space, from);
  context.depth -= WHOLE_VALUE_DEPTH;
  return member;
}

/** What a module exports in place of its members: `module.exports = createApp`. */
export function wholeValueOf(context: ResolveContext, module: Declaration): Value | undefined {
  context.repository.noteName(MODULE_VALUE);
  const alias = module.unit.aliasesNamed(module, MODULE_VALUE).at(-1);
  return alias && followAlias(context, module.unit, alias, Space.Value);
}

export function submodule(context: ResolveContext, from: Unit, place: ModulePlace, name: string): Value | undefined {
  const rule = from.rules.modules?.submodule;
  if (!rule) return undefined;
  const { repository } = context;
  const question = `${place.path}/${place.inline.join("/")}/${name}`;
  return targetValue(
    context,
    repository.locate(from, question, () => rule(name, place, repository, from.path)),
    from,
  );
}

export function findInModule(
  context: ResolveContext,
  module: Declaration,
  name: string,
  space: Space,
  access: Access,
): Value | undefined {
  const { unit, namespace } = module;
  const { rules } = unit;
  context.step();
  context.repository.noteName(name);
  const all = unit.membersNamed(module, name);
  const own = rules.fieldsNeedReceiver && access.via === "inside" ? all.filter(({ kind }) => kind !== "field") : all;
  const aliases = unit.aliasesNamed(module, name);
  const members =
    own.length > 0
      ? bestDeclarations(
          context,
          own.filter((member) => isVisible(member, module, access)),
          space,
          rules,
        )
      : own;
  // Other files of the namespace may hold more overloads, or the body of what is only declared here.
  const isShared =
    namespace !== undefined && (rules.overloads ? members[0]?.category === "callable" : !members.some(isDefinitive));
  if (aliases.length > 0 || (members.length > 0 && !isShared)) {
    const options = members.map((member): ScopeEntry => ({ value: named([member]), fact: member, isOwn: true }));
    for (const alias of aliases) {
      const isBound = isAliasVisible(alias, module, access) && !isMisnamed(context, unit, alias);
      const value = isBound && followAlias(context, unit, alias, space);
      if (value) options.push({ value, fact: alias, isOwn: false });
    }
    const best = bestOf(context, options, space, rules);
    if (best?.kind === "named" && rules.overloads && isSpreadOverFiles(module))
      return withOverloads(best, inWildcards(context, module, name, space, access));
    if (best) return best;
  }
  const mayBeModule = access.via === "inside" && (space === Space.Type || rules.typesAreValues);
  return (
    inNamespaces(context, module, name, space, access) ??
    (access.via === "inside" && unit.unnamedImports.length > 0 ? packageImportedAs(context, unit, name) : undefined) ??
    (mayBeModule ? ambient(context, module, name) : undefined) ??
    inWildcards(context, module, name, space, access) ??
    (space === Space.Macro ? sharedMacro(context, unit, name, access) : undefined)
  );
}

/** A macro that some file spreads over all that are built with it. */
function sharedMacro(context: ResolveContext, unit: Unit, name: string, { from, via }: Access): Value | undefined {
  const { repository } = context;
  const shares = (path: string): boolean =>
    unit.rules.modules?.sharesMacro?.(name, unit.path, path, repository) === true;
  // The asker comes to its own macros by itself, after all its imports.
  if (!shares(unit.path) || (via === "wildcard" && shares(from.path))) return undefined;
  const paths = new Set([unit.path, ...repository.pathsOffering(LookupKey.topLevel(unit.rules.family, name))]);
  const macros = [...paths]
    .filter(shares)
    .flatMap((path) => repository.unit(path)?.named(name) ?? [])
    .filter(({ kind, flags }) => kind === "macro" && !(flags & Flag.Local));
  const own = macros.filter((each) => each.unit === unit);
  const alike = macros.filter((each) => each.unit.isTest === unit.isTest);
  const best = bestDeclarations(
    context,
    [own, alike].find((group) => group.length > 0) ?? macros,
    Space.Macro,
    unit.rules,
  );
  return best.length > 0 ? named(best) : undefined;
}

/** `include("shapes.jl")` makes one module of several files, each of which may add overloads. */
function isSpreadOverFiles(module: Declaration): boolean {
  const { unit } = module;
  return (
    unit.rules.modules?.pastedInto !== undefined ||
    unit.aliasesNamed(module, ALL_NAMES).some(({ flags }) => flags & Flag.Transparent)
  );
}

function withOverloads(own: Named, others: Value | undefined): Value {
  if (others?.kind === "foreign") return doubted(own);
  return others?.kind === "named" ? { ...merged([own, others]), isDoubtful: own.isDoubtful || others.isDoubtful } : own;
}

function ambient(context: ResolveContext, module: Declaration, name: string): Value | undefined {
  const { unit } = module;
  const rule = unit.rules.modules?.ambient;
  if (!rule) return undefined;
  const { repository } = context;
  return targetValue(
    context,
    repository.locate(unit, `:${name}`, () => rule(name, placeOf(module), repository)),
    unit,
  );
}

export function targetValue(context: ResolveContext, target: ModuleTarget | undefined, from: Unit): Value | undefined {
  if (!target) return undefined;
  if ("namespace" in target) return { kind: "namespace", name: target.namespace, rules: from.rules };
  if ("folder" in target) return { kind: "folder", path: target.folder, from };
  let declaration = context.repository.unit(target.path)?.file;
  for (const name of target.inline ?? []) {
    context.repository.noteName(name);
    declaration = declaration?.unit.membersNamed(declaration, name).find((member) => member.category === "module");
  }
  return declaration ? { kind: "module", declaration } : UNKNOWN_VALUE;
}
