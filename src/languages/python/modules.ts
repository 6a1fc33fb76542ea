// Finds the file behind an import: relative to its package, or under a folder that would be on `sys.path`.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import { isPythonProject, projectsSharing } from "./projects.ts";
import { STANDARD_MODULES } from "./standard-modules.ts";

const INITIALISER = "__init__.py";
const SOURCE_FOLDERS = ["", "src", "lib"];
const NOT_INSTALLED = /(^|\/)(tests?|testing|examples?|docs?|fixtures|_?vendor|third_party)\//;

export const pythonModules: ModuleRules = {
  locate(specifier, from, tree) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const path = specifier.slice(dots).replaceAll(".", "/");
    if (dots === 0) return absolute(path, from.path, tree);
    const base = joinPath(folderOf(from.path), "../".repeat(dots - 1), path);
    return (path === "" ? packageAt(base, tree) : moduleAt(base, tree)) ?? inNamespace(base, from.path, tree);
  },

  submodule(name, of, tree, from) {
    if (!/(^|\/)(__init__\.pyi?)?$/.test(of.path)) return undefined;
    const path = joinPath(folderOf(of.path), name);
    return moduleAt(path, tree) ?? inNamespace(path, from, tree);
  },
};

function absolute(path: string, from: string, tree: SourceTree): ModuleTarget | undefined {
  const [head = ""] = path.split("/");
  const isStandard = STANDARD_MODULES.has(head);
  const roots = tree.remember(rootsAround, folderOf(from));
  // Only a folder that Python is started in comes before the standard library.
  const searched = isStandard ? roots.filter(({ isStart }) => isStart) : roots;
  const root =
    searched.find(({ folder }) => isOther(moduleAt(joinPath(folder, head), tree), from))?.folder ??
    (isStandard ? undefined : distantRoot(head, tree));
  if (root !== undefined) return moduleAt(joinPath(root, path), tree) ?? inNamespace(joinPath(root, path), from, tree);
  if (isStandard) return undefined;
  const portions = roots.map(({ folder }) => folder).filter((folder) => tree.hasFolder(joinPath(folder, head)));
  const [near] = portions.flatMap((folder) => moduleAt(joinPath(folder, path), tree) ?? []);
  const [folder] = portions.flatMap((each) => folderAt(joinPath(each, path), tree) ?? []);
  if (near) return near;
  const distant = inOtherProjects(path, from, tree);
  return distant && "path" in distant ? distant : (folder ?? distant);
}

/** The folders that may be on the path of a folder's files, nearest first. */
function rootsAround(own: string, tree: SourceTree): { folder: string; isStart: boolean }[] {
  // A package's own folder is not on the path, so its modules do not hide others.
  const isRoot = (folder: string): boolean => tree.hasFolder(folder) && !tree.has(joinPath(folder, INITIALISER));
  return foldersAbove(joinPath(own, "_"))
    .filter(isRoot)
    .flatMap((base, at) =>
      SOURCE_FOLDERS.map((source) => ({
        folder: joinPath(base, source),
        isStart: source === "" && (at === 0 || tree.has(joinPath(base, "manage.py"))),
      })),
    )
    .filter(({ folder }) => isRoot(folder));
}

/** For a path at which there is no module: a folder, or what another project has at that place of a shared namespace. */
function inNamespace(path: string, from: string, tree: SourceTree): ModuleTarget | undefined {
  const own = folderAt(path, tree);
  if (own) return own;
  const above = foldersAbove(path);
  const holder = above.find((folder) => tree.hasFolder(folder)) ?? "";
  const project = above.find((folder) => isPythonProject(folder, tree));
  if (project === undefined) return undefined;
  const inside = joinPath(path.slice(project.length)).replace(/^(?:src|lib)\//, "");
  const found = inside.includes("/") ? inOtherProjects(inside, from, tree) : undefined;
  // An ordinary package ends at its own folder.
  return found && tree.read(joinPath(holder, INITIALISER), extendsPath) !== false ? found : undefined;
}

/** `pkgutil` and `pkg_resources` make a namespace of a package that has an initialiser. */
function extendsPath(initialiser: string): boolean {
  return /\b(?:extend_path|declare_namespace)\(/.test(initialiser);
}

/** The one module at this path in the projects that share its first name, or else a folder that leads on. */
function inOtherProjects(path: string, from: string, tree: SourceTree): ModuleTarget | undefined {
  const [head = ""] = path.split("/");
  const places = projectsSharing(head, from, tree)
    .flatMap((project) => SOURCE_FOLDERS.map((source) => joinPath(project, source)))
    .filter((root) => tree.hasFolder(joinPath(root, head)))
    .map((root) => joinPath(root, path));
  const modules = places.flatMap((place) => moduleAt(place, tree) ?? []);
  if (modules.length === 1) return modules[0];
  const areParts = modules.every((each) => "path" in each && tree.read(each.path, extendsPath));
  return areParts ? places.flatMap((place) => folderAt(place, tree) ?? [])[0] : undefined;
}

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
  const isProject = (root: string): boolean => [root, folderOf(root)].some((folder) => isPythonProject(folder, tree));
  return only !== undefined && others.length === 0 && isProject(folderOf(only)) ? folderOf(only) : undefined;
}
