// Finds the file behind a module's name as Dune does: in the same folder, else through a library's name.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import type { Manifest } from "../shared/manifests.ts";
import { foldersAbove, nearestPath } from "../shared/paths.ts";
import { capitalised, wordSet } from "../shared/words.ts";

const DUNE = "dune";
/** A distant file of one of these names is not what a module's name means. */
const STANDARD = wordSet(`
  Arg Array Bool Buffer Bytes Char Digest Either Filename Float Format Fun Hashtbl Int Int32 Int64 Lazy Lexing List Map Mutex Obj Option
  Printexc Printf Queue Random Result Scanf Seq Set Stack Stdlib Str Stream String Sys Thread Unix
`);

export function moduleNameOf(path: string): string {
  return capitalised(fileNameOf(path).split(".")[0] ?? "");
}

export const ocamlModules: ModuleRules = {
  locate: () => undefined,

  ambient(name, from, tree) {
    const files = filesOf(name, tree).filter(
      (path) => moduleNameOf(from.path) !== name || folderOf(path) !== folderOf(from.path),
    );
    const beside = files.find((path) => folderOf(path) === folderOf(from.path));
    if (beside !== undefined) return moduleIn(beside);
    if (STANDARD.has(name)) return undefined;
    const { libraries, wrapped, spreading } = tree.summarise(DUNE, duneProject);
    const folder = libraries.get(name);
    if (folder !== undefined) return moduleAt(name, folder, tree) ?? { folder };
    const ownRoot = foldersAbove(from.path).find((each) => spreading.has(each));
    const isVisible = (path: string): boolean => {
      const root = foldersAbove(path).find((each) => spreading.has(each));
      return root === undefined ? !wrapped.has(folderOf(path)) : root === ownRoot || !wrapped.has(root);
    };
    const path = nearestPath(files.filter(isVisible), from.path);
    return path === undefined ? undefined : moduleIn(path);
  },

  /** Only a library without a main file, whose place is its folder, shows all its modules. */
  submodule: (name, of, tree) => (of.path.endsWith("/") ? moduleAt(name, folderOf(of.path), tree) : undefined),
};

function moduleIn(path: string): ModuleTarget {
  return { path, inline: [moduleNameOf(path)] };
}

function moduleAt(name: string, folder: string, tree: SourceTree): ModuleTarget | undefined {
  const path = filesOf(name, tree).find((each) => folderOf(each) === folder);
  return path === undefined ? undefined : moduleIn(path);
}

/** Implementations, and the interfaces that have none. */
function filesOf(name: string, tree: SourceTree): string[] {
  const interfaces = tree.named(`${name}.mli`).filter((path) => !tree.has(path.slice(0, -1)));
  return [...tree.named(`${name}.ml`), ...interfaces].filter((path) => moduleNameOf(path) === name);
}

interface DuneProject {
  /** The folder of each wrapped library, by its module's name. */
  readonly libraries: Map<string, string>;
  /** The folders whose modules no other folder sees by their own names, and those that take in their subfolders. */
  readonly wrapped: Set<string>;
  readonly spreading: Set<string>;
}

function duneProject(files: readonly Manifest[]): DuneProject {
  const project: DuneProject = { libraries: new Map(), wrapped: new Set(), spreading: new Set() };
  for (const { path, text } of files) {
    const folder = folderOf(path);
    if (/\(include_subdirs\s+unqualified/.test(text)) project.spreading.add(folder);
    if (/\(wrapped\s+false/.test(text)) continue;
    project.wrapped.add(folder);
    for (const stanza of text.split(/^(?=\()/m).filter((each) => /^\(library\b/.test(each))) {
      const name = /\(name\s+(\w+)/.exec(stanza)?.[1] ?? /\(public_name\s+(\w+)\)/.exec(stanza)?.[1];
      if (name) project.libraries.set(capitalised(name), folder);
    }
  }
  return project;
}
