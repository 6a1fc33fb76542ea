// The aliases and module folders that the config of a bundler, framework or test runner declares.

import type { SourceTree } from "../../../model/language.ts";
import { fileNameOf, folderOf } from "../../../text/paths.ts";
import { stringsOf } from "../../shared/manifests.ts";
import { joinPath } from "../../shared/paths.ts";
import { ConfigScript, type ConfigValue, ROOT } from "./config-script.ts";

export interface ToolConfig {
  /** The folder in which the tool runs. */
  readonly folder: string;
  /** The first that fits is applied. */
  readonly aliases: readonly BundlerAlias[];
  /** Folders in which any bare specifier is looked for. */
  readonly roots: readonly string[];
  /** What a framework's own alias stands for, where that is set: Nuxt's `srcDir`, SvelteKit's `files.lib`. */
  readonly sourceFolder: string | undefined;
}

export interface BundlerAlias {
  /** What it matches in a specifier is replaced. */
  readonly find: RegExp;
  /** With `$1` for a group. None if only running the config would tell. */
  readonly replacements: readonly string[];
  readonly isForTests: boolean;
}

const TOOLS =
  "vite|vitest|webpack|rspack|rsbuild|craco|vue|rollup|rolldown|babel|jest|nuxt|svelte|astro|metro|next|quasar";
const CONFIG_NAME = new RegExp(`^(?:electron\\.)?\\.?(?:${TOOLS}|babelrc)(?:\\.[\\w.-]+)?(?<=\\.[cm]?[jt]s|json|rc)$`);
const WEBPACK_FOLDERS = ["config", "build", "webpack"];
const ALIAS_KEY = /^(?:alias|resolveAlias|addWebpackAlias|moduleNameMapper|extraNodeModules|_moduleAliases)$/;
const HAS_SETTING = /[aA]lias|module(?:NameMapper|Paths|Directories|-resolver)|[mM]odules["']?\s*[:=]|srcDir|\blib\s*:/;
const MAX_LENGTH = 200_000;

/** The configs in one folder, and in a package's folder also those that belong to it from elsewhere. */
export function toolConfigsIn(folder: string, tree: SourceTree): ToolConfig[] {
  const manifest = joinPath(folder, "package.json");
  const isPackage = tree.has(manifest);
  const others = isPackage
    ? [
        ...tree.filesWithPart(folder, "babelrc"),
        ...["", ...WEBPACK_FOLDERS].flatMap((each) => tree.filesWithPart(joinPath(folder, each), "webpack")),
      ]
    : [];
  const scripts = [...new Set([...tree.filesWithPart(folder, "config"), ...others])].filter((path) =>
    CONFIG_NAME.test(fileNameOf(path)),
  );
  return [...scripts, ...(isPackage ? [manifest] : [])].flatMap((path) => {
    const text = tree.read(path, withSettings);
    return text ? readConfig(new ConfigScript(text, { path, workingFolder: folder }), path, folder) : [];
  });
}

/** The repository's path for one that a config gives. Vite takes `/src` from the project's folder. */
export function configuredPath(path: string, folder: string): string {
  return path.startsWith(ROOT) ? joinPath(path.slice(ROOT.length)) : joinPath(folder, path);
}

function withSettings(text: string): string | undefined {
  return text.length <= MAX_LENGTH && HAS_SETTING.test(text) ? text : undefined;
}

function readConfig(script: ConfigScript, path: string, folder: string): ToolConfig {
  const name = fileNameOf(path);
  const isBabel = script.source.includes("module-resolver");
  const aliases: BundlerAlias[] = [];
  const roots: string[] = [];
  let sourceFolder: string | undefined;
  let jestRoot = folderOf(path);
  const mappers: ConfigValue[] = [];
  let testsEnd = /^(?:vitest|jest)\./.test(name) ? Number.POSITIVE_INFINITY : 0;
  for (let at = 0; at < script.tokens.length; at++) {
    const key = script.keyAt(at);
    if (key === "test" && script.text(at + 1) === ":") testsEnd = Math.max(testsEnd, script.after(at + 2));
    else if (key === "moduleNameMapper") mappers.push(settingAt(script, at));
    else if (ALIAS_KEY.test(key)) {
      const style = isBabel ? "babel" : "bundler";
      for (const [find, target] of pairsAt(script, at)) aliases.push(...aliasOf(find, target, style, at < testsEnd));
    } else if (key === "rootDir") jestRoot = configuredPath(stringsOf(settingAt(script, at))[0] ?? "", folderOf(path));
    else if (listsRoots(key, name, isBabel)) roots.push(...stringsOf(settingAt(script, at)));
    else if ((key === "srcDir" && name.startsWith("nuxt.")) || (key === "lib" && name.startsWith("svelte.")))
      sourceFolder ??= stringsOf(settingAt(script, at)).map((each) => configuredPath(each, folder))[0];
  }
  const fromJestRoot = (text: string): string => text.replace("<rootDir>", () => `${ROOT}/${jestRoot}/`);
  for (const [find, target] of mappers.flatMap(pairsOf))
    aliases.push(...aliasOf(find, stringsOf(target).map(fromJestRoot), "jest", true));
  const ownRoots = roots.filter((root) => !root.includes("node_modules"));
  return { folder, aliases, roots: ownRoots.map((root) => configuredPath(fromJestRoot(root), folder)), sourceFolder };
}

function listsRoots(key: string, fileName: string, isBabel: boolean): boolean {
  if (key === "modules") return /^(?:webpack|rspack|craco|vue)\./.test(fileName);
  return key === "modulePaths" || key === "moduleDirectories" || (key === "root" && isBabel);
}

/** The value in `key: value`, `config.key = value`, `key(value)`, `Object.assign(config.key, value)` or `{ key }`. */
function settingAt(script: ConfigScript, at: number): ConfigValue {
  const [before, next] = [script.text(at - 1), script.text(at + 1)];
  if (/^(?:const|let|var)$/.test(before)) return undefined;
  if (next === ":" || next === "=" || next === "(" || (before === "." && next === ",")) return script.valueAt(at + 2);
  return /^[{,]$/.test(before) && /^[,}]$/.test(next) ? script.valueAt(at) : undefined;
}

type Pair = readonly [find: ConfigValue, target: ConfigValue];

/** Also reads `alias["@"] = …`, `alias.shared = …` and webpack-chain's `alias.set("@", …).set(…)`. */
function pairsAt(script: ConfigScript, at: number): Pair[] {
  const end = script.after(at + 1);
  if (script.text(at + 1) === "[" && script.text(end) === "=")
    return [[script.valueAt(at + 2), script.valueAt(end + 1)]];
  if (script.text(at + 1) !== ".") return pairsOf(settingAt(script, at));
  if (script.text(at + 3) === "=") return [[script.text(at + 2), script.valueAt(at + 4)]];
  const pairs: Pair[] = [];
  for (let dot = at + 1; script.text(dot) === "." && script.text(dot + 1) === "set"; dot = script.after(dot + 2)) {
    const [find, target] = script.listAt(dot + 2).map(([from]) => script.valueAt(from));
    pairs.push([find, target]);
  }
  return pairs;
}

/** Of an object, a list of Rollup's or webpack's entries, or the options of Rollup's plugin. */
function pairsOf(value: ConfigValue): Pair[] {
  if (value instanceof Map)
    return typeof value.get("entries") === "object" ? pairsOf(value.get("entries")) : [...value];
  return (Array.isArray(value) ? value : []).flatMap((entry): Pair[] => {
    if (!(entry instanceof Map)) return [];
    if (entry.has("find")) return [[entry.get("find"), entry.get("replacement")]];
    return entry.has("name") ? [[entry.get("name"), entry.get("alias")]] : [...entry];
  });
}

function aliasOf(
  find: ConfigValue,
  target: ConfigValue,
  style: "bundler" | "babel" | "jest",
  isForTests: boolean,
): BundlerAlias[] {
  const replacements = stringsOf(target);
  const matching = (pattern: string, texts: string[]): BundlerAlias[] =>
    isQuick(pattern) ? regExpOrNone(pattern).map((each) => ({ find: each, replacements: texts, isForTests })) : [];
  if (typeof find !== "string") return find && "pattern" in find ? matching(find.pattern, replacements) : [];
  // Jest and Babel replace the whole specifier, wherever the pattern matches in it.
  if (style === "jest" || (style === "babel" && /^\^|\$$/.test(find))) {
    const texts = replacements.map((text) => text.replace(/\\(?=\d)/g, "$"));
    return matching(`${find.startsWith("^") ? "" : "^.*?"}(?:${find}).*`, texts);
  }
  // webpack's `name$` matches only the name. SvelteKit's `name/*` matches only what is under it.
  const [, name = "", ending] = /^(.*?)(\$|\/\*|\/)?$/s.exec(find) ?? [];
  const rest = ending === "$" ? "$" : ending ? "(?=/)" : "(?=/|$)";
  const folders = replacements.map((text) => text.replace(/\/\*?$/, "").replaceAll("$", "$$$$"));
  return name ? [{ find: new RegExp(`^${RegExp.escape(name)}${rest}`), replacements: folders, isForTests }] : [];
}

/** A pattern is anybody's text. One that repeats a group, or has many choices, could take for ever to fail. */
function isQuick(pattern: string): boolean {
  const signs = pattern.replace(/\\./g, "x").replaceAll("(?:", "(").replace(/\.\*$/, "");
  const count = (sign: RegExp): number => signs.match(sign)?.length ?? 0;
  return signs.length <= 300 && !/\)[*+{]/.test(signs) && count(/[*+{]/g) <= 3 && count(/[?(]/g) <= 8;
}

function regExpOrNone(pattern: string): RegExp[] {
  try {
    return [new RegExp(pattern)];
  } catch {
    return [];
  }
}
