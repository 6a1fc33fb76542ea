// Import maps: Deno's, with the members of its workspaces, and the pins of Rails.

import type { SourceTree } from "../../../model/language.ts";
import { folderOf } from "../../../text/paths.ts";
import { folderWith } from "../../shared/files.ts";
import { jsonOrEmpty, type Manifest, stringsOf, tableOf } from "../../shared/manifests.ts";
import { foldersAbove, isInFolder, joinPath } from "../../shared/paths.ts";

export interface ImportMap {
  /** What its relative targets start from. */
  readonly folder: string;
  readonly imports: Record<string, unknown>;
}

const DENO_CONFIGS = ["deno.json", "deno.jsonc"];
const RAILS_CONFIG = "config/importmap.rb";
const PIN = /^[ \t]*(pin|pin_all_from)[ (]+["']([^"'\n]+)["'](.*)/gm;

/** The maps that hold for the files of a folder, the one that wins first. */
export function importMapsFor(folder: string, tree: SourceTree): ImportMap[] {
  const from = joinPath(folder, "_");
  const names = DENO_CONFIGS.filter((name) => tree.named(name).length > 0);
  const configs = foldersAbove(from).flatMap((each) => names.map((name) => joinPath(each, name)));
  const [nearest, ...outer] = configs.filter((path) => tree.has(path));
  const workspace = [nearest, ...outer].find((path) => path && tree.read(path, jsonOrEmpty)?.workspace);
  const maps = [...new Set([nearest, workspace])].flatMap((path) => (path ? denoMaps(path, from, tree) : []));
  if (nearest) maps.push(...names.map((name) => membersMap(workspace ?? nearest, name, tree)));
  const application = tree.named("importmap.rb").length > 0 ? folderWith(RAILS_CONFIG, from, tree) : undefined;
  if (application === undefined) return maps;
  return [...maps, { folder: application, imports: tree.read(joinPath(application, RAILS_CONFIG), pinsIn) ?? {} }];
}

/** The path that the first map with an entry gives, or `null` where it names a package or a URL. */
export function importMapPath(name: string, maps: readonly ImportMap[]): string | null | undefined {
  let specifier = withoutRegistry(name);
  let isMapped = false;
  for (const { folder, imports } of maps) {
    const prefixes = foldersAbove(specifier).flatMap((each) => [`${each}/`, each]);
    const key = [specifier, ...prefixes].find((each) => Object.hasOwn(imports, each));
    const [target] = key === undefined ? [] : stringsOf(imports[key]);
    if (key === undefined || target === undefined) continue;
    const rest = specifier.slice(key.length);
    if (/^\.{0,2}\//.test(target)) {
      if (rest === "" || key.endsWith("/")) return joinPath(folder, target, rest);
    } else if (target.startsWith("jsr:")) {
      // A member of the workspace stands in for the registry's package of its name.
      [specifier, isMapped] = [withoutRegistry(target + rest), true];
    } else return null;
  }
  return isMapped ? null : undefined;
}

/** `jsr:@shop/cart@^1/total` is `@shop/cart/total`. */
function withoutRegistry(specifier: string): string {
  return specifier.replace(/^jsr:\/?(@[^/]+\/[^/@]+)(?:@[^/]*)?/, "$1");
}

function denoMaps(config: string, from: string, tree: SourceTree): ImportMap[] {
  const own = tree.read(config, jsonOrEmpty) ?? {};
  const [file] = own.imports || own.scopes ? [] : stringsOf(own.importMap);
  const path = file === undefined ? config : joinPath(folderOf(config), file);
  const { imports, scopes } = tree.read(path, jsonOrEmpty) ?? {};
  const folder = folderOf(path);
  const scoped = Object.entries(tableOf(scopes))
    .filter(([scope]) => isInFolder(from, joinPath(folder, scope)))
    .sort(([a], [b]) => b.length - a.length);
  return [...scoped.map(([, each]) => each), imports].map((each) => ({ folder, imports: tableOf(each) }));
}

/** What a workspace's root and members export, as a map from the repository's root. */
function membersMap(root: string, configName: string, tree: SourceTree): ImportMap {
  const { workspace } = tree.read(root, jsonOrEmpty) ?? {};
  const globs = stringsOf(tableOf(workspace).members ?? workspace).map(
    (pattern) => new Bun.Glob(joinPath(folderOf(root), pattern)),
  );
  const members = tree
    .summarise(configName, denoPackages)
    .filter(({ folder }) => folder === folderOf(root) || globs.some((glob) => glob.match(folder)));
  return { folder: "", imports: Object.fromEntries(members.flatMap(({ entries }) => entries)) };
}

function denoPackages(files: readonly Manifest[]): { folder: string; entries: [string, string][] }[] {
  return files.flatMap(({ path, text }) => {
    const { name, exports } = jsonOrEmpty(text);
    if (typeof name !== "string") return [];
    const folder = folderOf(path);
    const entries = Object.entries(typeof exports === "string" ? { ".": exports } : tableOf(exports)).flatMap(
      ([subpath, target]) =>
        stringsOf(target).map((file): [string, string] => [joinPath(name, subpath), `./${joinPath(folder, file)}`]),
    );
    return { folder, entries };
  });
}

/** `pin "cart", to: "shop/cart.js"` and `pin_all_from "app/javascript/lib", under: "lib"`. */
function pinsIn(text: string): Record<string, unknown> {
  const pins = Array.from(text.matchAll(PIN), ([, method, first = "", options = ""]) => {
    const option = (name: string): string | undefined =>
      new RegExp(`\\b${name}:\\s*["']([^"']*)["']`).exec(options)?.[1];
    if (method === "pin") {
      const file = option("to") ?? `${first}.js`;
      return [[first, file.includes("//") ? file : `./app/javascript/${file}`]];
    }
    const under = option("under");
    return under ? [under, `${under}/`].map((key) => [key, `./${first}/`]) : [];
  });
  return Object.fromEntries(pins.flat());
}
