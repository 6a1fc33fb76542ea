// Finds a name in modules and namespaces, through imports, re-exports and wildcards.

import { ALL_NAMES, type AliasFact, type Expression, Flag, MODULE_VALUE, Op, Space } from "../model/facts.ts";
import type { LookupRules, ModuleTarget } from "../model/language.ts";
import { evaluate, settle } from "./evaluate.ts";
import { Key } from "./keys.ts";
import { additionsNamed, memberOf } from "./members.ts";
import { bestOf, merged, pick } from "./preference.ts";
import type { Inclusion, Run } from "./run.ts";
import { type Declaration, parentOf, placeOf, type Unit } from "./unit.ts";
import { doubted, foreignPath, named, UNKNOWN_VALUE, type Value } from "./values.ts";

const NO_IMPLICITS: readonly Implicit[] = [];
const DEFAULT_EXPORT = "default";
/** A namespace of more files is a package, not a module with one declaration. */
const MAX_NAMESPACE_FILES = 64;

/** Who is asking, which decides what a module shows. */
interface Access {
  readonly from: Unit;
  readonly way: "inside" | "path" | "wildcard";
  /** The modules that wildcards have already led to. */
  seen?: Set<Declaration>;
}

/** What an unqualified name means in a module. A name that nothing declares is foreign. */
export function lookUpName(run: Run, start: Declaration, name: string, space: Space): Value {
  const { unit } = start;
  const { rules } = unit;
  let inner: Declaration | undefined;
  for (let scope: Declaration | undefined = start; scope; scope = parentOf(scope)) {
    if (scope.category !== "module") continue;
    const found = findInModule(run, scope, name, space, { from: unit, way: "inside" });
    // Where names are declared in order, a module is not yet there while it is being defined.
    const isUnfinished = rules.declaresInOrder && found?.kind === "named" && found.candidates[0]?.declaration === inner;
    const outer = isUnfinished
      ? (ambient(run, scope, name) ?? inWildcards(run, scope, name, space, { from: unit, way: "inside" }))
      : found;
    if (outer) return outer;
    if (rules.closedModules) break;
    inner = scope;
  }
  const inRoot = unit.file.namespace !== undefined && subNamespace(run, rules, name);
  return inRoot || builtinNamed(run, rules, name, space);
}

export function builtinNamed(run: Run, rules: LookupRules, name: string, space: Space): Value {
  const prelude = run.repository.prelude(rules);
  const declarations = prelude && pick(prelude.membersNamed(prelude.file, name), space, rules);
  return declarations?.length ? named(declarations) : foreignPath(name);
}

/** What an import's specifier means. */
export function moduleNamed(run: Run, scope: Declaration, specifier: string): Value {
  const { unit } = scope;
  const { repository } = run;
  if (specifier === "" && !unit.rules.modules) return { kind: "namespace", name: "", rules: unit.rules };
  const locate = (): ModuleTarget | undefined => unit.rules.modules?.locate(specifier, placeOf(scope), repository);
  return (
    targetValue(run, repository.locate(unit, `${scope.index} ${specifier}`, locate), unit) ?? foreignPath(specifier)
  );
}

export function memberOfModule(
  run: Run,
  module: Declaration,
  name: string,
  space: Space,
  from: Unit,
): Value | undefined {
  const found =
    findInModule(run, module, name, space, { from, way: "path" }) ?? submodule(run, module.unit, placeOf(module), name);
  if (found) return found;
  const whole = wholeValueOf(run, module);
  if (name === DEFAULT_EXPORT && module.unit.rules.explicitExports)
    return whole ?? { kind: "module", declaration: module };
  if (!whole || run.depth > 100) return undefined;
  run.depth += 20;
  const member = memberOf(run, whole, name, space, from);
  run.depth -= 20;
  return member;
}

/** What a module exports in place of its members. */
export function wholeValueOf(run: Run, module: Declaration): Value | undefined {
  run.repository.noteName(MODULE_VALUE);
  const alias = module.unit.aliasesNamed(module, MODULE_VALUE).at(-1);
  return alias && follow(run, module.unit, alias, Space.Value);
}

export function submodule(run: Run, from: Unit, place: ReturnType<typeof placeOf>, name: string): Value | undefined {
  const rule = from.rules.modules?.submodule;
  if (!rule) return undefined;
  const { repository } = run;
  const question = `${place.path}/${place.inline.join("/")}/${name}`;
  return targetValue(
    run,
    repository.locate(from, question, () => rule(name, place, repository)),
    from,
  );
}

export function memberOfNamespace(
  run: Run,
  rules: LookupRules,
  namespace: string,
  name: string,
  space: Space,
  from: Unit,
): Value | undefined {
  const declarations = pick(declaredInNamespace(run, rules, namespace, name, from), space, rules);
  if (declarations.length > 0) return named(declarations);
  return subNamespace(run, rules, namespace ? `${namespace}.${name}` : name);
}

/** Every file's members of this name in a namespace. The asking file's own come first. */
export function declaredInNamespace(
  run: Run,
  rules: LookupRules,
  namespace: string,
  name: string,
  from: Unit,
): Declaration[] {
  run.repository.noteName(name);
  const membersIn = (unit: Unit): Declaration[] =>
    unit.scopesIn(namespace).flatMap((scope) => unit.membersNamed(scope, name));
  const found = membersIn(from);
  if (!rules.overloads && found.some(isDefinitive)) return found;
  const paths = run.repository.pathsOffering(Key.namespaceMember(rules.family, namespace, name));
  const included = rules.textualImports && paths.length > 0 ? inclusionOf(run, from).units : undefined;
  for (const path of included ? paths : []) {
    const unit = included?.get(path);
    if (unit && unit !== from) found.push(...membersIn(unit));
  }
  // What is included in full leaves no need for the rest of the program.
  const isComplete =
    included &&
    found.some(isDefinitive) &&
    !found.some(({ flags, category }) => flags & Flag.Declaration && category !== "type");
  for (const path of isComplete ? [] : paths) {
    const unit = path === from.path || included?.has(path) ? undefined : run.repository.unit(path);
    if (unit) found.push(...membersIn(unit).filter((member) => !(member.flags & Flag.Private)));
  }
  if (found.some((member) => member.flags & Flag.Declaration)) {
    const ownerName = namespace.slice(namespace.lastIndexOf(".") + 1);
    found.push(...additionsNamed(run, rules, ownerName, name).filter((each) => isAddedTo(run, each, namespace)));
  }
  return nearest(run, found, from);
}

function inclusionOf(run: Run, start: Unit): Inclusion {
  let inclusion = run.inclusions.get(start);
  if (inclusion) return inclusion;
  inclusion = { units: new Map([[start.path, start]]), importers: [] };
  run.inclusions.set(start, inclusion);
  // A map's iterator also visits the entries that are added on the way.
  for (const unit of inclusion.units.values()) {
    let inclusions = 0;
    for (const { value } of unit.aliasesNamed(unit.file, ALL_NAMES)) {
      if (unit.expressions[value]?.[0] !== Op.Module) continue;
      const target = evaluate(run, unit, value);
      if (target.kind === "module") inclusion.units.set(target.declaration.unit.path, target.declaration.unit);
      inclusions++;
    }
    if (unit !== start && unit.aliasCount > inclusions) inclusion.importers.push(unit);
  }
  return inclusion;
}

/** Where a language's modules are not its namespaces, only the nearest namesakes are meant. */
export function nearest(run: Run, declarations: Declaration[], from: Unit): Declaration[] {
  const distance = from.rules.modules?.distance;
  if (!distance || from.isPrelude || declarations.length === 0) return declarations;
  const distances = declarations.map(({ unit }) =>
    unit === from || unit.isPrelude ? 0 : distance(from.path, unit.path, run.repository),
  );
  // Overloads and declarations do not hide each other.
  const competes = ({ category, flags }: Declaration): boolean =>
    !(from.rules.overloads && category === "callable") && !(flags & Flag.Declaration);
  const least = distances.reduce(
    (best, each, at) => (competes(declarations[at] as Declaration) ? Math.min(best, each) : best),
    Number.MAX_VALUE,
  );
  return declarations.filter((each, at) => (distances[at] as number) <= (competes(each) ? least : Number.MAX_VALUE));
}

/** The module symbols that declare a namespace. */
export function modulesOf(run: Run, { name, rules }: Value & { kind: "namespace" }, from: Unit): Declaration[] {
  const paths = run.repository.pathsOffering(Key.namespace(rules.family, name));
  const units =
    paths.length > MAX_NAMESPACE_FILES ? [from] : run.repository.unitsOffering(Key.namespace(rules.family, name));
  return units.flatMap((unit) => unit.scopesIn(name)).filter((scope) => scope.index > 0);
}

function isDefinitive(declaration: Declaration): boolean {
  return !(declaration.flags & (Flag.Declaration | Flag.Open));
}

function isAddedTo(run: Run, { unit, owner }: Declaration, namespace: string): boolean {
  const value = owner === undefined ? undefined : settle(run, evaluate(run, unit, owner));
  return value?.kind === "namespace" && value.name === namespace;
}

function subNamespace(run: Run, rules: LookupRules, name: string): Value | undefined {
  const exists = run.repository.pathsOffering(Key.namespace(rules.family, name)).length > 0;
  return exists ? { kind: "namespace", name, rules } : undefined;
}

function findInModule(run: Run, module: Declaration, name: string, space: Space, access: Access): Value | undefined {
  const { unit, namespace } = module;
  const { rules } = unit;
  run.repository.noteName(name);
  const all = unit.membersNamed(module, name);
  const own = rules.fieldsNeedReceiver && access.way === "inside" ? all.filter(({ kind }) => kind !== "field") : all;
  const aliases = unit.aliasesNamed(module, name);
  const members =
    own.length > 0
      ? pick(
          own.filter((member) => isVisible(member, module, access)),
          space,
          rules,
        )
      : own;
  const isShared =
    namespace !== undefined && (rules.overloads ? members[0]?.category === "callable" : !members.some(isDefinitive));
  if (aliases.length > 0 || (members.length > 0 && !isShared)) {
    const options = members.map((member) => ({ value: named([member]) as Value, flags: member.flags, isOwn: true }));
    for (const alias of aliases) {
      const value = isAliasVisible(alias, module, access) && follow(run, unit, alias, space);
      if (value) options.push({ value, flags: alias.flags, isOwn: false });
    }
    const best = bestOf(options, space, rules);
    const isSpread =
      rules.overloads &&
      best?.kind === "named" &&
      (rules.modules?.pastedInto !== undefined ||
        unit.aliasesNamed(module, ALL_NAMES).some(({ flags }) => flags & Flag.Transparent));
    const others = isSpread ? inWildcards(run, module, name, space, access) : undefined;
    if (best && others?.kind === "foreign") return doubted(best);
    if (best)
      return best.kind === "named" && others?.kind === "named"
        ? { ...merged([best, others]), isDoubtful: best.isDoubtful || others.isDoubtful }
        : best;
  }
  return (
    inNamespaces(run, module, name, space, access) ??
    (access.way === "inside" && (space === Space.Type || rules.typesAreValues)
      ? ambient(run, module, name)
      : undefined) ??
    inWildcards(run, module, name, space, access)
  );
}

function inNamespaces(run: Run, module: Declaration, name: string, space: Space, access: Access): Value | undefined {
  const { unit } = module;
  const { rules } = unit;
  for (let namespace = module.namespace; namespace !== undefined; ) {
    const declarations = pick(declaredInNamespace(run, rules, namespace, name, unit), space, rules);
    if (declarations.length > 0) return { ...named(declarations), isDoubtful: isUndeclared(run, declarations, unit) };
    if (!rules.nestedNamespaces || access.way !== "inside" || namespace === "") break;
    const inner = subNamespace(run, rules, `${namespace}.${name}`);
    if (inner || rules.nestedNamespaces === "inward") return inner;
    namespace = namespace.slice(0, Math.max(0, namespace.lastIndexOf(".")));
    // The module around this one takes over, with its own imports.
    if (namespace === parentOf(module)?.namespace) break;
  }
  return undefined;
}

/** A function that no included file declares may as well be a library's. */
function isUndeclared(run: Run, [first]: readonly Declaration[], from: Unit): boolean {
  if (!from.rules.textualImports || first?.category !== "callable" || parentOf(first)?.namespace !== "") return false;
  const { units } = inclusionOf(run, from);
  return !run.repository
    .pathsOffering(Key.namespaceMember(from.rules.family, "", first.name))
    .some((path) => units.has(path));
}

function ambient(run: Run, module: Declaration, name: string): Value | undefined {
  const { unit } = module;
  const rule = unit.rules.modules?.ambient;
  if (!rule) return undefined;
  const { repository } = run;
  return targetValue(
    run,
    repository.locate(unit, `:${name}`, () => rule(name, placeOf(module), repository)),
    unit,
  );
}

function inWildcards(run: Run, module: Declaration, name: string, space: Space, access: Access): Value | undefined {
  const { unit } = module;
  const wildcards = unit.aliasesNamed(module, ALL_NAMES);
  const implicit = module.index === 0 && access.way === "inside" ? implicitWildcards(run, module) : NO_IMPLICITS;
  if (wildcards.length + implicit.length === 0 || (name === DEFAULT_EXPORT && unit.rules.explicitExports))
    return undefined;
  const seen = access.seen ?? new Set([module]);
  const options: { value: Value; flags: number; isOwn: boolean }[] = [];
  for (const wildcard of implicit.length > 0 ? [...wildcards, ...implicit] : wildcards) {
    const { flags } = wildcard;
    if ("except" in wildcard && wildcard.except?.includes(name)) continue;
    if (unit.rules.textualImports && "value" in wildcard && unit.expressions[wildcard.value]?.[0] === Op.Module)
      continue;
    const followed =
      "source" in wildcard
        ? wildcard.source
        : isAliasVisible(wildcard, module, access) && follow(run, unit, wildcard, Space.Type);
    const source = followed && settle(run, followed);
    if (!source) continue;
    let value: Value | undefined;
    if (source.kind === "module") {
      if (seen.has(source.declaration)) continue;
      seen.add(source.declaration);
      const from = access.way === "inside" || isPrivate({ flags }) ? access.from : unit;
      value = findInModule(
        run,
        source.declaration,
        name,
        space,
        flags & Flag.Transparent ? { ...access, seen } : { from, way: "wildcard", seen },
      );
    } else if (source.kind === "namespace") {
      const declarations = pick(declaredInNamespace(run, source.rules, source.name, name, unit), space, unit.rules);
      value = declarations.length > 0 ? named(declarations) : undefined;
    } else if (source.kind !== "foreign" && run.depth < 100) {
      run.depth += 10;
      value = memberOf(run, source, name, space, unit);
      run.depth -= 10;
      if (value?.kind !== "named") value = undefined;
    }
    if (value) options.push({ value, flags, isOwn: false });
  }
  if (unit.rules.textualImports && module.index === 0 && access.way === "inside" && options.length === 0) {
    for (const header of inclusionOf(run, unit).importers) {
      const value = findInModule(run, header.file, name, space, { from: unit, way: "path" });
      if (value) return value;
    }
  }
  const own = unit.rules.modules?.pastedInto ? options : options.filter((option) => option.value.kind !== "foreign");
  return bestOf(own.length > 0 ? own : options, space, unit.rules);
}

/** A wildcard that no statement of the file declares. */
interface Implicit {
  readonly source: Value;
  readonly flags: number;
}

function implicitWildcards(run: Run, module: Declaration): readonly Implicit[] {
  const { unit } = module;
  const { implicitWildcards: imported, pastedInto } = unit.rules.modules ?? {};
  if ((!imported && !pastedInto) || unit.isPrelude) return NO_IMPLICITS;
  const { repository } = run;
  const targets = repository.locate(unit, ALL_NAMES, () => [
    { target: pastedInto?.(placeOf(module), repository), flags: Flag.Transparent },
    ...(imported?.(placeOf(module), repository) ?? []).map((target) => ({ target, flags: 0 })),
  ]);
  return targets.flatMap(({ target, flags }) => {
    const source = targetValue(run, target, unit);
    return source ? { source, flags } : [];
  });
}

function isPrivate({ flags }: { readonly flags: number }): boolean {
  return (flags & Flag.Private) !== 0;
}

/** The parse has bound the uses of these that come after them. */
function isBoundInOrder(member: Declaration | AliasFact, module: Declaration): boolean {
  return (
    "category" in member &&
    member.parent === module.index &&
    (member.category === "callable" || member.category === "value")
  );
}

function isVisible(member: Declaration | AliasFact, module: Declaration, { from, way }: Access): boolean {
  const { unit } = module;
  if (way === "inside") return !(unit.rules.declaresInOrder && isBoundInOrder(member, module));
  if (unit.rules.explicitExports && module.index === 0) return (member.flags & Flag.Exported) !== 0;
  if (way === "path" || !isPrivate(member) || from === unit) return true;
  return unit.rules.modules?.seesPrivate?.(from.path, unit.path) === true;
}

function isAliasVisible(alias: AliasFact, module: Declaration, access: Access): boolean {
  if (access.way === "inside") return !(alias.flags & Flag.ExportOnly);
  if (module.unit.rules.privateImports && !(alias.flags & Flag.Exported)) return false;
  return isVisible(alias, module, access);
}

/** An import brings in a name in every space, so its path is followed in the space that is asked for. */
function follow(run: Run, unit: Unit, alias: AliasFact, space: Space): Value | undefined {
  const bySpace = run.aliases.get(alias) ?? [];
  run.aliases.set(alias, bySpace);
  if (bySpace[space] !== undefined) return bySpace[space] ?? undefined;
  if (bySpace[ACTIVE] || run.depth > 110) return undefined;
  bySpace[ACTIVE] = UNKNOWN_VALUE;
  run.depth++;
  const value = followPath(run, unit, alias.value, space);
  run.depth--;
  bySpace[ACTIVE] = undefined;
  bySpace[space] = value ?? null;
  return value;
}

/** The slot after the spaces marks an alias that is being followed, which its own path must not see. */
const ACTIVE = 4;

function followPath(run: Run, unit: Unit, id: number, space: Space): Value | undefined {
  const expression = unit.expressions[id] as Expression;
  if (expression[0] === Op.Name) {
    return lookUpName(run, unit.declarations[expression[3]] as Declaration, expression[1], space);
  }
  if (expression[0] !== Op.Member) return evaluate(run, unit, id);
  const object = followPath(run, unit, expression[3], unit.rules.typesAreValues ? Space.Value : Space.Type);
  return object && memberOf(run, object, expression[1], space, unit);
}

function targetValue(run: Run, target: ModuleTarget | undefined, from: Unit): Value | undefined {
  if (!target) return undefined;
  if ("namespace" in target) return { kind: "namespace", name: target.namespace, rules: from.rules };
  if ("folder" in target) return { kind: "folder", path: target.folder, from };
  let declaration = run.repository.unit(target.path)?.file;
  for (const name of target.inline ?? []) {
    run.repository.noteName(name);
    declaration = declaration?.unit.membersNamed(declaration, name).find((member) => member.category === "module");
  }
  return declaration ? { kind: "module", declaration } : UNKNOWN_VALUE;
}
