// Imports that bind the name which their package declares: `import "shop/gen/v1"` gives `userv1` by `package userv1`.

import { type AliasFact, Flag, Space } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Unit } from "../unit.ts";
import type { Value } from "../values.ts";
import { followAlias } from "./imports.ts";

/** Whether the name that was guessed for an import is not that of its package. */
export function isMisnamed(context: ResolveContext, unit: Unit, alias: AliasFact): boolean {
  return (alias.flags & Flag.Unnamed) !== 0 && declaresName(context, unit, alias, alias.name) === false;
}

/** The package that a file imports under this name, though its path does not say so. */
export function packageImportedAs(context: ResolveContext, unit: Unit, name: string): Value | undefined {
  const misnamed =
    context.misnamedImports.get(unit) ?? unit.unnamedImports.filter((alias) => isMisnamed(context, unit, alias));
  if (!context.misnamedImports.get(unit)) context.misnamedImports.set(unit, misnamed);
  const alias = misnamed.find((each) => declaresName(context, unit, each, name));
  return alias && followAlias(context, unit, alias, Space.Type);
}

/** Nothing is known of a package outside the repository. */
function declaresName(context: ResolveContext, unit: Unit, alias: AliasFact, name: string): boolean | undefined {
  const imported = followAlias(context, unit, alias, Space.Type);
  if (imported?.kind !== "namespace") return undefined;
  return context.repository.pathsOffering(LookupKey.importedAs(unit.rules.family, imported.name, name)).length > 0;
}
