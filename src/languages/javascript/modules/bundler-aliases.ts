// Applies the aliases of the tools that build or test a file, and those that frameworks define by themselves.

import type { SourceTree } from "../../../model/language.ts";
import { foldersAbove, joinPath } from "../../shared/paths.ts";
import { isDependency, packageAround } from "./packages.ts";
import { configuredPath, type ToolConfig, toolConfigsIn } from "./tool-configs.ts";

export interface Tools {
  /** The folder of the package. */
  readonly home: string;
  /** The configs of the package, nearest first. */
  readonly own: readonly ToolConfig[];
  /** Those around it, as at the root of a workspace. */
  readonly outer: readonly ToolConfig[];
}

/** What an alias makes of a specifier. Tools differ in whether `src/cart` is a path or a package, so both are given. */
export interface AliasTarget {
  readonly path: string;
  readonly specifier: string | undefined;
}

const NUXT_CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"];
const CONVENTIONAL = /^(\$lib|@@?|~~?)(?:\/(.*))?$/;
const TEST_DOUBLE = /(?:mock|stub|fake)(?:s|ed)?(?![a-z])|(?:Mock|Stub|Fake)s?(?![a-z])/;
const MAX_SPECIFIER = 120;

export function toolsFor(folder: string, tree: SourceTree): Tools {
  const from = joinPath(folder, "_");
  const home = packageAround(from, tree);
  const configs = foldersAbove(from).flatMap((each) => tree.remember(toolConfigsIn, each));
  const isOwn = (config: ToolConfig): boolean => config.folder.length >= home.length;
  return { home, own: configs.filter(isOwn), outer: configs.filter((config) => !isOwn(config)) };
}

/** What the first fitting alias of each bundler's config gives. */
export function bundled(name: string, configs: readonly ToolConfig[]): AliasTarget[] {
  return replacementsOf(name, configs, false);
}

/** The same for test runners, which also swap modules for doubles. The code does not mean those. */
export function tested(name: string, configs: readonly ToolConfig[], from: string, tree: SourceTree): AliasTarget[] {
  const found = replacementsOf(name, configs, true).filter(
    ({ path }) => TEST_DOUBLE.test(name) || !TEST_DOUBLE.test(path),
  );
  return found.length > 0 && isDependency(name, from, tree) ? [] : found;
}

/** Such an alias means something else in each package. */
export function isConventional(name: string): boolean {
  return CONVENTIONAL.test(name);
}

/** Frameworks define these aliases in their own code, or in a generated tsconfig that is not committed. */
export function conventionalPaths(name: string, { home, own }: Tools, tree: SourceTree): string[] {
  const [, alias, rest = ""] = CONVENTIONAL.exec(name) ?? [];
  if (/^#(?:shared|server)\//.test(name)) return nuxtConfigIn(home, tree) ? [joinPath(home, name.slice(1))] : [];
  if (name.startsWith("@site/") && tree.filesWithPart(home, "docusaurus").length > 0)
    return [joinPath(home, name.slice("@site/".length))];
  if (!alias) return [];
  if (alias.length === 2) return [joinPath(home, rest)];
  const isNuxt = nuxtConfigIn(home, tree) !== undefined;
  const configured = own.find(({ sourceFolder }) => sourceFolder !== undefined)?.sourceFolder;
  if (configured !== undefined && isNuxt !== (alias === "$lib")) return [joinPath(configured, rest)];
  if (alias === "$lib") return [joinPath(home, "src/lib", rest)];
  return (isNuxt ? ["src", "app", ""] : ["src"]).map((folder) => joinPath(home, folder, rest));
}

export function nuxtConfigIn(folder: string, tree: SourceTree): string | undefined {
  return NUXT_CONFIGS.map((name) => joinPath(folder, name)).find((path) => tree.has(path));
}

function replacementsOf(name: string, configs: readonly ToolConfig[], isForTests: boolean): AliasTarget[] {
  if (name.length > MAX_SPECIFIER) return [];
  return configs.flatMap(({ aliases, folder }) => {
    const alias = aliases.find((each) => each.isForTests === isForTests && each.find.test(name));
    return (alias?.replacements ?? []).map((replacement) => {
      const text = name.replace(alias?.find ?? "", replacement);
      return { path: configuredPath(text, folder), specifier: /^[./]/.test(text) ? undefined : text };
    });
  });
}
