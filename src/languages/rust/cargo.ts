// What Cargo.toml files say: each crate's roots, and which of its dependencies are in the repository.

import type { SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { type Manifest, parsedOrEmpty, stringsOf, tableOf } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

export interface Crate {
  readonly folder: string;
  /** The targets that the manifest names. */
  readonly roots: readonly string[];
  /** The folders whose files are no targets unless the manifest names them. */
  readonly unlisted: readonly string[];
  /** The library root behind each crate name that its code may use. */
  readonly links: ReadonlyMap<string, string>;
}

type Table = Record<string, unknown>;

const TARGET_FOLDERS = { bin: "src/bin/", test: "tests/", example: "examples/", bench: "benches/" };
const DISCOVERY = { autobins: "src/bin/", autotests: "tests/", autoexamples: "examples/", autobenches: "benches/" };
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

export function crateAround(path: string, tree: SourceTree): Crate | undefined {
  const crates = tree.summarise("Cargo.toml", cratesOf);
  return crates.get(foldersAbove(path).find((folder) => crates.has(folder)) ?? "");
}

function cratesOf(files: readonly Manifest[]): Map<string, Crate> {
  const manifests = new Map(files.map(({ path, text }) => [folderOf(path), parsedOrEmpty(Bun.TOML.parse, text)]));
  const crates = new Map<string, Crate>();
  for (const [folder, manifest] of manifests) {
    if (!manifest.package) continue;
    const roots = targetsOf(manifest).map((path) => joinPath(folder, path));
    const unlisted = Object.entries(DISCOVERY).flatMap(([key, place]) =>
      tableOf(manifest.package)[key] === false ? place : [],
    );
    crates.set(folder, { folder, roots, unlisted, links: linksOf(folder, manifests) });
  }
  return crates;
}

function targetsOf(manifest: Table): string[] {
  const listed = Object.entries(TARGET_FOLDERS).flatMap(([kind, place]) =>
    [manifest[kind]].flat().flatMap((target) => {
      const { path, name } = tableOf(target);
      return typeof path === "string" ? path : stringsOf(name).map((each) => `${place}${each}.rs`);
    }),
  );
  return [...stringsOf(tableOf(manifest.lib).path), ...listed];
}

function linksOf(folder: string, manifests: ReadonlyMap<string, Table>): Map<string, string> {
  const manifest = manifests.get(folder) as Table;
  const top = foldersAbove(joinPath(folder, "Cargo.toml")).find((each) => manifests.get(each)?.workspace) ?? folder;
  const { workspace, patch } = manifests.get(top) as Table;
  const patches: Table = Object.assign({}, ...Object.values(tableOf(patch)).map(tableOf));
  const links = new Map<string, string>();
  const link = (target: string, rename?: string): void => {
    const { lib, package: about } = manifests.get(target) ?? {};
    const [name] = stringsOf([rename, tableOf(lib).name, tableOf(about).name]);
    if (name) links.set(name.replaceAll("-", "_"), joinPath(target, stringsOf(tableOf(lib).path)[0] ?? "src/lib.rs"));
  };
  link(folder);
  for (const section of [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)]) {
    for (const [key, entry] of DEPENDENCY_TABLES.flatMap((name) => Object.entries(tableOf(section[name])))) {
      const isShared = tableOf(entry).workspace === true;
      const { path, package: original } = tableOf(isShared ? tableOf(tableOf(workspace).dependencies)[key] : entry);
      const [patched] = stringsOf(tableOf(patches[String(original ?? key)]).path);
      const rename = original ? key : undefined;
      if (typeof path === "string") link(joinPath(isShared ? top : folder, path), rename);
      else if (patched !== undefined) link(joinPath(top, patched), rename);
    }
  }
  return links;
}
