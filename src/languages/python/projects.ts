// The Python projects of a repository, and which of them may add to a namespace package that a file imports.

import type { SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import type { Manifest } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

interface Project {
  readonly folder: string;
  /** As package indexes compare it: `Acme.Billing` is `acme-billing`. */
  readonly name: string;
}

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const NAME = /(?:^[ \t]*|setup\(\s*)name[ \t]*=[ \t]*["']?([\w.-]+)/m;

export function isPythonProject(folder: string, tree: SourceTree): boolean {
  return MANIFESTS.some((file) => tree.has(joinPath(folder, file)));
}

/**
 * The folders of the projects that are named after a namespace, as `acme-billing` is after `acme`, or that the file's
 * own project names. Any other may have an `app` or `utils` folder that is nothing to this file.
 */
export function projectsSharing(namespace: string, from: string, tree: SourceTree): string[] {
  const byPrefix = MANIFESTS.map((file) => tree.summarise(file, projectsByFirstWord));
  const prefix = `${normalised(namespace)}-`;
  const named = byPrefix
    .flatMap((projects) => projects.get(firstWordOf(prefix)) ?? [])
    .filter(({ name }) => `${name}-`.startsWith(prefix));
  return [...new Set([...named, ...tree.remember(requiredProjects, folderOf(from))].map(({ folder }) => folder))];
}

function requiredProjects(folder: string, tree: SourceTree): Project[] {
  const home = foldersAbove(joinPath(folder, "_")).find((each) => isPythonProject(each, tree));
  if (home === undefined) return [];
  const byPrefix = MANIFESTS.map((file) => tree.summarise(file, projectsByFirstWord));
  const words = [...MANIFESTS, "requirements.txt"].flatMap((file) => tree.read(joinPath(home, file), wordsIn) ?? []);
  return words.flatMap((word) =>
    byPrefix.flatMap((projects) => projects.get(firstWordOf(word)) ?? []).filter(({ name }) => name === word),
  );
}

function projectsByFirstWord(manifests: readonly Manifest[]): Map<string, Project[]> {
  const projects = manifests.flatMap(({ path, text }) => {
    const name = NAME.exec(text)?.[1];
    return name ? { folder: folderOf(path), name: normalised(name) } : [];
  });
  return Map.groupBy(projects, ({ name }) => firstWordOf(name));
}

function wordsIn(text: string): string[] {
  return [...new Set(normalised(text.replace(/#.*/g, "")).match(/[a-z\d-]+/g))];
}

function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

function firstWordOf(name: string): string {
  return name.split("-", 1)[0] as string;
}
