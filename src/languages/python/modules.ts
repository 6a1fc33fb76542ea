// Finds the file behind an import: relative to its package, or under a folder that would be on `sys.path`.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import { wordSet } from "../shared/words.ts";

const INITIALISER = "__init__.py";
const SOURCE_FOLDERS = ["", "src", "lib"];
const NOT_INSTALLED = /(^|\/)(tests?|testing|examples?|docs?|fixtures|_?vendor|third_party)\//;

/** A distant package of one of these names is not what an import means. */
const STANDARD = wordSet(`
  abc argparse ast asyncio code collections concurrent copy csv datetime email enum functools html http importlib inspect io
  json logging math numbers operator os parser pathlib platform queue random re select signal socket string subprocess sys test
  threading time token types typing unittest urllib warnings xml
`);

export const pythonModules: ModuleRules = {
  locate(specifier, from, tree) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const path = specifier.slice(dots).replaceAll(".", "/");
    if (dots > 0) {
      const base = joinPath(folderOf(from.path), "../".repeat(dots - 1), path);
      return (path === "" ? packageAt(base, tree) : moduleAt(base, tree)) ?? folderAt(base, tree);
    }
    const [head = ""] = path.split("/");
    // A package's own folder is not on the path, so its modules do not hide others.
    const roots = foldersAbove(from.path)
      .filter((folder) => !tree.has(joinPath(folder, INITIALISER)))
      .flatMap((folder) => SOURCE_FOLDERS.map((source) => joinPath(folder, source)))
      .filter(
        (root, at) =>
          tree.hasFolder(root) && (at === 0 || !STANDARD.has(head)) && !tree.has(joinPath(root, INITIALISER)),
      );
    const root =
      roots.find((each) => isOther(moduleAt(joinPath(each, head), tree), from.path)) ??
      (STANDARD.has(head)
        ? undefined
        : (distantRoot(head, tree) ?? roots.find((each) => tree.hasFolder(joinPath(each, head)))));
    return root === undefined
      ? undefined
      : (moduleAt(joinPath(root, path), tree) ?? folderAt(joinPath(root, path), tree));
  },

  submodule(name, of, tree) {
    if (!/(^|\/)(__init__\.pyi?)?$/.test(of.path)) return undefined;
    const path = joinPath(folderOf(of.path), name);
    return moduleAt(path, tree) ?? folderAt(path, tree);
  },
};

/** A script named like a library imports the library, not itself. */
function isOther(target: ModuleTarget | undefined, from: string): boolean {
  return target !== undefined && !("path" in target && target.path === from && !from.endsWith(INITIALISER));
}

function moduleAt(path: string, tree: SourceTree): ModuleTarget | undefined {
  return packageAt(path, tree) ?? firstFile([`${path}.py`, `${path}.pyi`], tree);
}

function packageAt(folder: string, tree: SourceTree): ModuleTarget | undefined {
  return firstFile(
    [INITIALISER, `${INITIALISER}i`].map((name) => joinPath(folder, name)),
    tree,
  );
}

function folderAt(folder: string, tree: SourceTree): ModuleTarget | undefined {
  return tree.hasFolder(folder) ? { folder } : undefined;
}

const topLevelPackages = new WeakMap<readonly string[], Map<string, string[]>>();

/** The folder that holds the one top-level package of this name, as in a repository of several projects. */
function distantRoot(name: string, tree: SourceTree): string | undefined {
  const initialisers = tree.named(INITIALISER);
  let packages = topLevelPackages.get(initialisers);
  if (!packages) {
    const folders = new Set(initialisers.map(folderOf));
    const top = [...folders].filter((folder) => !folders.has(folderOf(folder)) && !NOT_INSTALLED.test(`${folder}/`));
    packages = Map.groupBy(top, fileNameOf);
    topLevelPackages.set(initialisers, packages);
  }
  const [only, ...others] = packages.get(name) ?? [];
  const isProject = (root: string): boolean =>
    [root, folderOf(root)].some((folder) =>
      ["pyproject.toml", "setup.py", "setup.cfg"].some((file) => tree.has(joinPath(folder, file))),
    );
  return only !== undefined && others.length === 0 && isProject(folderOf(only)) ? folderOf(only) : undefined;
}
