// Finds the components and functions that a Vue file uses without importing them.

import type { ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { nuxtConfigIn } from "../javascript/modules/bundler-aliases.ts";
import { locateModule } from "../javascript/modules/locate.ts";
import { packageAround } from "../javascript/modules/packages.ts";
import { joinPath } from "../shared/paths.ts";
import { componentName } from "./template.ts";

/** Before a name, makes it the specifier of such a component. */
export const COMPONENT = "component:";

const ENTRY_POINTS = ["src/main.ts", "src/main.js"];
const REGISTRATION = /^[^/\n]{0,80}?\.component\(\s*["']([\w-]+)["']\s*,\s*([\w$]+)\s*\)/gm;
const DEFAULT_IMPORT = /\bimport\s+([\w$]+)\s+from\s*["']([^"'\n]{1,300})["']/g;

export function locateComponent(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (!specifier.startsWith(COMPONENT)) return locateModule(specifier, from, tree);
  const name = specifier.slice(COMPONENT.length);
  const root = packageAround(from.path, tree);
  const isOwnName = pascalCase(componentName(from.path)) === name;
  return registered(name, root, tree) ?? scanned(name, root, tree) ?? (isOwnName ? { path: from.path } : undefined);
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_match, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return name.charAt(0).toUpperCase() + camelCase(name.slice(1));
}

/** By `app.component("Name", Imported)` in the entry point. */
function registered(name: string, root: string, tree: SourceTree): ModuleTarget | undefined {
  for (const path of ENTRY_POINTS.map((each) => joinPath(root, each))) {
    const specifier = tree.read(path, registrationsIn)?.get(name);
    if (specifier) return locateModule(specifier, { path, inline: [] }, tree);
  }
  return undefined;
}

function registrationsIn(text: string): Map<string, string | undefined> {
  const imports = new Map(Array.from(text.matchAll(DEFAULT_IMPORT), ([, name, specifier]) => [name, specifier]));
  return new Map(Array.from(text.matchAll(REGISTRATION), ([, tag = "", name]) => [pascalCase(tag), imports.get(name)]));
}

/** From a `components` folder, which Nuxt and unplugin-vue-components scan. */
function scanned(tag: string, root: string, tree: SourceTree): ModuleTarget | undefined {
  const config = nuxtConfigIn(root, tree);
  if (!config && !tree.read(joinPath(root, "package.json"), usesScanner)) return undefined;
  const hasPrefixes = config !== undefined && !tree.read(config, dropsPrefixes);
  const name = config ? tag.replace(/^Lazy(?=[A-Z])/, "") : tag;
  const folders = ["components", "app/components", "src/components"].map((each) => `${joinPath(root, each)}/`);
  const paths = stemsFor(name)
    .flatMap((stem) => ["", ".client", ".server"].flatMap((mode) => tree.named(`${stem}${mode}.vue`)))
    .filter((path) => {
      const folder = folders.find((each) => path.startsWith(each));
      const inside = folder && path.slice(folder.length).replace(/\.(?:client|server)(?=\.vue$)/, "");
      return inside && (hasPrefixes ? prefixedName(inside) : pascalCase(componentName(inside))) === name;
    });
  return new Set(paths).size === 1 ? { path: paths[0] as string } : undefined;
}

/** The names that a component's file may have: its last words, in either case. */
function stemsFor(name: string): string[] {
  const words = name.split(/(?=[A-Z])/).slice(-8);
  const endings = words.map((_word, at) => words.slice(at));
  return ["index", ...endings.flatMap((ending) => [ending.join(""), ending.join("-").toLowerCase()])];
}

/** Nuxt puts a file's folders before its name, except those that the name starts with. */
function prefixedName(path: string): string {
  const folders = folderOf(path).split("/").map(pascalCase);
  const stem = pascalCase(fileNameOf(path).replace(/(?:^index)?\.vue$/, ""));
  const repeated = folders.findIndex((_folder, at) => {
    const prefix = folders.slice(at).join("");
    return stem.startsWith(prefix) && !/[a-z]/.test(stem.charAt(prefix.length));
  });
  return (repeated < 0 ? folders : folders.slice(0, repeated)).join("") + stem;
}

function usesScanner(manifest: string): boolean {
  return manifest.includes('"unplugin-vue-components"');
}

function dropsPrefixes(config: string): boolean {
  return /\bpathPrefix\s*:\s*false/.test(config);
}
