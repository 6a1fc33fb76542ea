// Finds Rust's modules on disk: `mod`, `self`, `super`, `crate`, and the crates that Cargo links by path.

import type { ModulePlace, ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { fileTarget, firstFile } from "../shared/files.ts";
import { groupsIn } from "../shared/manifests.ts";
import { foldersAbove, isInFolder, joinPath } from "../shared/paths.ts";
import { wordSet } from "../shared/words.ts";
import { type Crate, crateAround } from "./cargo.ts";

const CONVENTIONAL_ROOT =
  /^(?:src\/(?:lib|main)\.rs|build\.rs|(?:src\/bin|tests|examples|benches)\/(?:[^/]+\.rs|[^/]+\/main\.rs))$/;
const TESTS = /[._](?:tests?|spec)\.rs$|(?:^|\/)tests?\/[^/]+$/;

/** A namesake of one of these is most often meant for its own module. */
const STANDARD_MACROS = wordSet(`
  assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq env eprint eprintln format matches panic print println
  thread_local todo unimplemented unreachable vec write writeln
`);

export const rustModules: ModuleRules = {
  locate(specifier, from, tree) {
    const [word, argument] = [specifier.split(" ", 1)[0], specifier.slice(specifier.indexOf(" ") + 1)];
    switch (word) {
      case "mod":
        return childModule(argument.replace(/^r#/, ""), from, tree);
      case "path":
        return firstFile(
          [joinPath(from.inline.length > 0 ? moduleFolder(from, tree) : folderOf(from.path), argument)],
          tree,
        );
      case "self":
        return from;
      case "super":
        return parentModule(from, tree);
      case "crate":
      case "$crate":
        return crateRoot(from.path, tree);
      default:
        return linkedCrate(specifier, from, tree);
    }
  },
  submodule: (name, of, tree) => (name === "super" ? parentModule(of, tree) : undefined),
  ambient: linkedCrate,
  // `#[macro_use]` and `#[macro_export]` spread a macro over its crate.
  sharesMacro: (name, from, of, tree) =>
    !STANDARD_MACROS.has(name) && crateAround(from, tree)?.folder === crateAround(of, tree)?.folder,
  seesPrivate: (from, of) => isBelow(from, of) || (TESTS.test(from) && namesakesOf(from).includes(of)),
};

function linkedCrate(name: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  const library = crateAround(from.path, tree)?.links.get(name);
  return library === undefined ? undefined : firstFile([library], tree);
}

function childModule(name: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  // A file that a `#[path]` or an unusual target names keeps its modules beside it.
  const folders = [moduleFolder(from, tree), joinPath(folderOf(from.path), ...from.inline)];
  const files = folders.flatMap((folder) => [joinPath(folder, `${name}.rs`), joinPath(folder, name, "mod.rs")]);
  return firstFile(
    files.filter((path) => path !== from.path),
    tree,
  );
}

function moduleFolder({ path, inline }: ModulePlace, tree: SourceTree): string {
  const ownsFolder = fileNameOf(path) === "mod.rs" || isRoot(path, crateAround(path, tree));
  return joinPath(ownsFolder ? folderOf(path) : path.slice(0, -3), ...inline);
}

function parentModule({ path, inline }: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (inline.length > 0) return { path, inline: inline.slice(0, -1) };
  const declarer = declarerByPath(path, tree);
  if (declarer !== undefined) return { path: declarer };
  const module = fileNameOf(path) === "mod.rs" ? folderOf(path) : path.slice(0, -3);
  const folder = folderOf(module);
  return (
    rootIn(folder, fileNameOf(module), path, tree) ?? firstFile([joinPath(folder, "mod.rs"), `${folder}.rs`], tree)
  );
}

function isBelow(path: string, module: string): boolean {
  return isInFolder(path, /(^|\/)(mod|lib|main)\.rs$/.test(module) ? folderOf(module) : module.slice(0, -3));
}

/** The file whose `#[path]` names this one. Only its namesakes are asked, which spares reading every parent. */
function declarerByPath(path: string, tree: SourceTree): string | undefined {
  const declares = (file: string): boolean | undefined =>
    tree.read(file, pathAttributes)?.some((written) => joinPath(folderOf(file), written) === path);
  return namesakesOf(path).find((each) => each !== path && tree.has(each) && declares(each));
}

/** `cart.rs` for `cart_tests.rs` or `tests/cart.rs`. */
function namesakesOf(path: string): string[] {
  const name = fileNameOf(path).replace(/[._][^._]+(?=\.rs$)/, "");
  return [joinPath(folderOf(path), name), joinPath(folderOf(folderOf(path)), name)];
}

function pathAttributes(text: string): string[] {
  return groupsIn(text, /^#\[path\s*=\s*"([^"\n]+)"\]/gm);
}

function crateRoot(path: string, tree: SourceTree): ModuleTarget | undefined {
  if (isRoot(path, crateAround(path, tree))) return { path };
  for (const folder of foldersAbove(path)) {
    const [top = ""] = path.slice(folder ? folder.length + 1 : 0).split(/\/|\.rs$/);
    const root = rootIn(folder, top, path, tree);
    if (root || tree.has(joinPath(folder, "Cargo.toml"))) return root;
  }
  return undefined;
}

/** The crate root in a folder. Of a library and a program, the one that declares the module. */
function rootIn(folder: string, module: string, from: string, tree: SourceTree): ModuleTarget | undefined {
  const declared = crateAround(from, tree)?.roots.filter((root) => folderOf(root) === folder) ?? [];
  const roots = [...new Set([joinPath(folder, "lib.rs"), ...declared, joinPath(folder, "main.rs")])].filter(
    (root) => root !== from && tree.has(root),
  );
  return fileTarget(
    roots.length > 1 ? (roots.find((root) => tree.read(root, declaredModules)?.has(module)) ?? roots[0]) : roots[0],
  );
}

function declaredModules(text: string): Set<string> {
  return new Set(groupsIn(text, /\bmod\s+(\w+)\s*;/g));
}

function isRoot(path: string, crate: Crate | undefined): boolean {
  if (/(^|\/)(lib|main)\.rs$/.test(path) || crate?.roots.includes(path)) return true;
  if (!crate) return false;
  const inner = path.slice(crate.folder ? crate.folder.length + 1 : 0);
  return CONVENTIONAL_ROOT.test(inner) && !crate.unlisted.some((folder) => inner.startsWith(folder));
}
