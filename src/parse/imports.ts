// The names that imports and exports give.

import { ALL_NAMES, type ExpressionId, Flag, Op, Space } from "../model/facts.ts";
import type { Binder } from "./binder.ts";
import type { Expressions } from "./expressions.ts";
import type { Frame, SiteInFrame } from "./frames.ts";
import type { Site } from "./site.ts";
import type { SourceText } from "./source-text.ts";

export function declareImport(binder: Binder, { site, frame }: SiteInFrame): void {
  const { expressions } = binder;
  const { source, table, names } = expressions;
  const { parts, settings, syntax } = site;
  const chain = [site];
  for (let group = frame; group.kind === "group"; group = group.parent as Frame) chain.unshift(group.site as Site);
  const path = pathOf(site, chain, source);
  const specifier = specifierOf(chain, source);
  const module = frame.nearest("module").symbol.index;
  const importOf = (text: string): ExpressionId => table.add([Op.Module, text, module]);
  const target = binder.keep(() => {
    const [head = "", ...rest] = path;
    const first =
      specifier === undefined ? names.lookUp(head, Space.Type, site.start, frame, syntax) : importOf(specifier);
    const id = (specifier === undefined ? rest : path).reduce((object, name) => table.member(object, name), first);
    const position = (parts.name ?? parts.alias ?? parts.path ?? parts.source ?? site).end - 1;
    expressions.refer("imports", id, position, frame);
    return id;
  });
  if (settings.bindsNothing) return;
  const head = settings.bindsHead ? specifier?.split(syntax.pathSeparator ?? ".")[0] : undefined;
  const given = settings.alias ?? (parts.alias && source.keyAt(parts.alias, syntax));
  const name = settings.glob
    ? ALL_NAMES
    : (given ?? head ?? path.at(-1) ?? syntax.importedName?.(specifier ?? "") ?? specifier);
  if (!name) return;
  const value = head === undefined ? target : (): ExpressionId => importOf(head);
  const scope = settings.fileWide ? frame.nearest("module") : frame.scope;
  if (scope.kind === "module") {
    const isUnnamed = syntax.importedName && !settings.glob && (given ?? head ?? path.at(-1)) === undefined;
    const flags = flagsOf(site, chain[0] as Site, name, expressions) | (isUnnamed ? Flag.Unnamed : 0);
    const except = name === ALL_NAMES ? parts.item?.map((item) => source.keyAt(item, syntax)) : undefined;
    binder.addAlias({ scope: module, name, value, flags, except, macros: settings.macros });
  } else if (name === ALL_NAMES) {
    binder.addReceiver(scope, value);
  } else {
    const from = syntax.dynamicVariables ? site.end : scope.start;
    binder.bind(scope, name, { kind: "item", from, to: scope.end, frame, value, origin: undefined });
  }
}

export function declareExport(binder: Binder, { site, frame }: SiteInFrame): void {
  const { expressions } = binder;
  const { alias, name, value: exported } = site.parts;
  const label = alias ?? name;
  const key = site.settings.alias ?? (label && expressions.source.keyAt(label, site.syntax));
  if (!key) return;
  const lambda = exported && expressions.lambdaAt(exported)?.inner;
  const value = binder.keep(() =>
    lambda?.defines
      ? expressions.table.add([Op.Symbol, lambda.symbol.index])
      : expressions.at(exported ?? name, frame, site.syntax),
  );
  const scope = frame.nearest("module").symbol.index;
  binder.addAlias({ scope, name: key, value, flags: Flag.Exported | Flag.ExportOnly });
}

/** The names that lead to what is imported. `chain` holds the groups around the import, and then the import. */
function pathOf({ parts, settings, syntax }: Site, chain: readonly Site[], source: SourceText): string[] {
  const path = chain.flatMap((each) => (each.parts.path ? source.pathAt(each.parts.path, syntax) : []));
  const member = settings.name ?? (parts.name && source.keyAt(parts.name, syntax));
  if (member) path.push(member);
  // `self` in a group stands for the group's own path.
  if (path.length > 1 && syntax.keywords?.[path.at(-1) as string] === "selfOrModule") path.pop();
  return path;
}

/** The text of the innermost `@source`, after the `source` setting. */
function specifierOf(chain: readonly Site[], source: SourceText): string | undefined {
  const origin = chain.findLast(({ parts, settings }) => parts.source || settings.source !== undefined);
  return origin && (origin.settings.source ?? "") + (origin.parts.source ? source.labelAt(origin.parts.source) : "");
}

function flagsOf(site: Site, statement: Site, name: string, { index, source }: Expressions): number {
  const extent = index.extentOf(statement);
  const text = source.text.slice(extent.start, (statement.parts.path ?? statement.parts.source ?? statement).start);
  return extent.flags | index.extentOf(site).flags | (site.syntax.flagsOf?.({ kind: "import", name, text }) ?? 0);
}
