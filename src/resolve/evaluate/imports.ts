// Follows imports, re-exports and wildcards, as far as what they lead to is visible.

import { ALL_NAMES, type AliasFact, Flag, Op, Space } from "../../model/facts.ts";
import type { ImplicitWildcard, Memo, ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf, placeOf, type Unit } from "../unit.ts";
import { type Candidate, NO_VALUES, named, type Value } from "../values.ts";
import { MAX_ALIAS_DEPTH, MAX_MEMBER_DEPTH, MAX_WILDCARD_HOPS, WILDCARD_DEPTH } from "./depths.ts";
import { evaluate, settle } from "./evaluate.ts";
import { findMember, memberOf } from "./members.ts";
import { declaredInNamespace, inclusionOf, isInteropOf, outerNamespace } from "./namespaces.ts";
import { bestDeclarations, bestOf, type ScopeEntry } from "./preference.ts";
import { type Access, DEFAULT_EXPORT, findInModule, lookUpName, targetValue } from "./scopes.ts";

const NO_IMPLICITS: readonly ImplicitWildcard[] = [];

/** `use shop::Order` may bring in a type, a function and a macro, so its path is followed in the space asked for. */
export function followAlias(context: ResolveContext, unit: Unit, alias: AliasFact, space: Space): Value | undefined {
  context.step();
  const followed = context.aliases[space] as Memo<AliasFact, Value | null>;
  const known = followed.get(alias);
  if (known !== undefined) return known ?? undefined;
  // In `use log::log;` the first `log` is not the name that the import gives.
  if (context.activeAliases.has(alias) || context.depth > MAX_ALIAS_DEPTH) return undefined;
  context.activeAliases.add(alias);
  context.depth++;
  const value = followPath(context, unit, alias.value, space);
  context.depth--;
  context.activeAliases.delete(alias);
  followed.set(alias, value ?? null);
  return value;
}

export function inWildcards(
  context: ResolveContext,
  module: Declaration,
  name: string,
  space: Space,
  access: Access,
): Value | undefined {
  const { unit } = module;
  const wildcards = unit.aliasesNamed(module, ALL_NAMES);
  const isInFile = module.index === 0 && access.via === "inside";
  const [shared] = isInFile ? sharedImports(context, unit, name, space) : NO_VALUES;
  if (shared) return shared;
  const implicit = isInFile ? implicitWildcards(context, module) : NO_IMPLICITS;
  if (wildcards.length + implicit.length === 0 || (name === DEFAULT_EXPORT && unit.rules.explicitExports))
    return undefined;
  const seen = access.seen ?? new Set([module]);
  const options: ScopeEntry[] = [];
  for (const wildcard of implicit.length > 0 ? [...wildcards, ...implicit] : wildcards) {
    const { flags } = wildcard;
    if ("except" in wildcard && wildcard.except?.includes(name)) continue;
    if (unit.rules.textualImports && "value" in wildcard && unit.expression(wildcard.value).op === Op.Module) continue;
    const followed =
      "source" in wildcard
        ? wildcard.source
        : isAliasVisible(wildcard, module, access) && followAlias(context, unit, wildcard, Space.Type);
    const source = followed && settle(context, followed);
    if (!source) continue;
    let value: Value | undefined;
    if (source.kind !== "module") value = inWildcardSource(context, unit, source, name, space);
    else if (!seen.has(source.declaration)) {
      seen.add(source.declaration);
      // What `pub use inner::*` passes on is what the re-exporting file sees, whoever asks.
      const from = access.via === "inside" || isPrivate(wildcard) ? access.from : unit;
      const onward: Access = flags & Flag.Transparent ? { ...access, seen } : { from, via: "wildcard", seen };
      if (++context.wildcardHops > MAX_WILDCARD_HOPS) context.giveUp();
      value = findInModule(context, source.declaration, name, space, onward);
      context.wildcardHops--;
    }
    if (value) options.push({ value, fact: wildcard, isOwn: false });
  }
  if (unit.rules.textualImports && isInFile && options.length === 0)
    return inImportsOfHeaders(context, unit, name, space);
  const own = unit.rules.modules?.pastedInto ? options : options.filter((option) => option.value.kind !== "foreign");
  return bestOf(context, own.length > 0 ? own : options, space, unit.rules);
}

/** The source is a package, as in `import shop.model.*`, or a type or object, as in `import static Color.*`. */
function inWildcardSource(
  context: ResolveContext,
  unit: Unit,
  source: Value,
  name: string,
  space: Space,
): Value | undefined {
  if (source.kind === "namespace") {
    const declarations = bestDeclarations(
      context,
      declaredInNamespace(context, source.rules, source.name, name, unit),
      space,
      unit.rules,
    );
    return declarations.length > 0 ? named(declarations) : undefined;
  }
  if (source.kind === "foreign" || context.depth >= MAX_MEMBER_DEPTH) return undefined;
  context.depth += WILDCARD_DEPTH;
  const member = findMember(context, source, {
    name,
    space,
    from: unit,
    isWildcard: true,
    receivers: undefined,
    hops: 0,
  });
  context.depth -= WILDCARD_DEPTH;
  return member?.kind === "named" ? member : undefined;
}

/** A `using namespace shop;` in a header holds in every file that includes it. */
function inImportsOfHeaders(context: ResolveContext, unit: Unit, name: string, space: Space): Value | undefined {
  for (const header of inclusionOf(context, unit).importers) {
    const value = findInModule(context, header.file, name, space, { from: unit, via: "path" });
    if (value) return value;
  }
  return undefined;
}

export function isVisible(member: Declaration | AliasFact, module: Declaration, { from, via }: Access): boolean {
  const { unit } = module;
  if (isInteropOf(member, unit, from)) return false;
  if (via === "inside") return !(unit.rules.declaresInOrder && isBoundInOrder(member, module));
  if (unit.rules.explicitExports && module.index === 0) return (member.flags & Flag.Exported) !== 0;
  if (via === "path" || !isPrivate(member) || from === unit) return true;
  return unit.rules.modules?.seesPrivate?.(from.path, unit.path) === true;
}

export function isAliasVisible(alias: AliasFact, module: Declaration, access: Access): boolean {
  if (access.via === "inside") return !(alias.flags & Flag.ExportOnly);
  if (module.unit.rules.privateImports && !(alias.flags & Flag.Exported)) return false;
  return isVisible(alias, module, access);
}

function followPath(context: ResolveContext, unit: Unit, id: number, space: Space): Value | undefined {
  const expression = unit.expression(id);
  if (expression.op === Op.Name) {
    return lookUpName(context, unit.declaration(expression.scope), expression.name, space);
  }
  if (expression.op !== Op.Member) return evaluate(context, unit, id);
  const object = followPath(context, unit, expression.object, unit.rules.typesAreValues ? Space.Value : Space.Type);
  return object && memberOf(context, object, expression.name, space, unit);
}

function implicitWildcards(context: ResolveContext, module: Declaration): readonly ImplicitWildcard[] {
  const { unit } = module;
  const { implicitWildcards: imported, pastedInto } = unit.rules.modules ?? {};
  if ((!imported && !pastedInto) || unit.isPrelude) return NO_IMPLICITS;
  const known = context.implicitWildcards.get(unit);
  if (known) return known;
  const { repository } = context;
  const targets = repository.locate(unit, ALL_NAMES, () => [
    { target: pastedInto?.(placeOf(module), repository), flags: Flag.Transparent },
    ...(imported?.(placeOf(module), repository) ?? []).map((target) => ({ target, flags: 0 })),
  ]);
  const wildcards = targets.flatMap(({ target, flags }) => {
    const source = targetValue(context, target, unit);
    return source ? { source, flags } : [];
  });
  for (const source of sharedImports(context, unit, ALL_NAMES, Space.Type))
    if (source.kind !== "foreign") wildcards.push({ source, flags: 0 });
  context.implicitWildcards.set(unit, wildcards);
  return wildcards;
}

/** The namespaces that a file imports anywhere, or that hold a class whose members it imports. */
export function importedNamespaces(context: ResolveContext, unit: Unit): ReadonlySet<string> {
  const known = context.importedNamespaces.get(unit);
  if (known) return known;
  const scopes = unit.declarations.filter(({ category }) => category === "module");
  const written = scopes
    .flatMap((scope) => unit.aliasesNamed(scope, ALL_NAMES))
    .flatMap((alias) => followAlias(context, unit, alias, Space.Type) ?? []);
  const names = new Set<string>();
  for (const source of [...written, ...implicitWildcards(context, unit.file).map((each) => each.source)]) {
    if (source.kind === "namespace") names.add(source.name);
    else if (source.kind === "named")
      names.add(parentOf((source.candidates[0] as Candidate).declaration)?.namespace ?? "");
  }
  for (const { namespace } of scopes) for (let name = namespace; name; name = outerNamespace(name)) names.add(name);
  context.importedNamespaces.set(unit, names.add(""));
  return names;
}

/** What `global using` gives this name in any file of the same project. */
function sharedImports(context: ResolveContext, unit: Unit, name: string, space: Space): readonly Value[] {
  const { modules, family } = unit.rules;
  const rule = modules?.sharingImports;
  if (!rule || unit.isPrelude) return NO_VALUES;
  const { repository } = context;
  const paths = repository.locate(unit, "shared", () =>
    rule(unit.path, repository.pathsOffering(LookupKey.sharedImports(family)), repository),
  );
  return paths.flatMap((path) => {
    const home = repository.unit(path);
    const aliases = home?.aliasesNamed(home.file, name).filter(({ flags }) => flags & Flag.Exported) ?? [];
    return aliases.flatMap((alias) => followAlias(context, home as Unit, alias, space) ?? []);
  });
}

function isPrivate({ flags }: { readonly flags: number }): boolean {
  return (flags & Flag.Private) !== 0;
}

/** After `let total = …` the parse has bound every use of `total`, so one that is still a name stands before it. */
function isBoundInOrder(member: Declaration | AliasFact, module: Declaration): boolean {
  return (
    "category" in member &&
    member.parent === module.index &&
    (member.category === "callable" || member.category === "value")
  );
}
