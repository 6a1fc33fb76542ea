// Swift's modules are the targets of a Package.swift. Files in no target are taken to be one app.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileTarget } from "../shared/files.ts";
import { groupsIn, type Manifest } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

interface Target {
  readonly name: string;
  readonly folders: readonly string[];
  /** Every string in its declaration, among them the names of the targets that it depends on. */
  readonly quotedNames: readonly string[];
}

const MANIFEST = "Package.swift";
const DECLARATION = /\.(?:target|executableTarget|testTarget|macro)\s*\(\s*name:\s*"([^"\n]+)"|[()]/g;
const IMPORT =
  /^[ \t]*(?:@?\w+[ \t]+){0,3}import[ \t]+(?:(?:struct|class|enum|protocol|typealias|func|var|let)[ \t]+)?(\w+)/gm;
const TESTS = /Tests?\//;

export const swiftModules: ModuleRules = {
  /** A module is no file, so the one named after it stands for it. */
  locate(specifier, _from, tree) {
    return fileTarget(tree.named(`${specifier}.swift`).find((each) => targetOf(each, tree)?.name === specifier));
  },

  distance(from, of, tree) {
    if (from === of) return 0;
    const [ours, theirs] = [targetOf(from, tree), targetOf(of, tree)];
    if (ours && ours === theirs) return 0;
    if (!theirs) return ours ? Number.POSITIVE_INFINITY : distanceInApp(from, of);
    const imports = tree.read(from, importsIn) ?? [];
    if (imports.includes(theirs.name)) return 2;
    // A module may pass on what it imports.
    const { byName } = tree.summarise(MANIFEST, targetsIn);
    const isPassedOn = imports.some((name) =>
      byName.get(name)?.some(({ quotedNames }) => quotedNames.includes(theirs.name)),
    );
    return isPassedOn ? 3 : Number.POSITIVE_INFINITY;
  },
};

function distanceInApp(from: string, of: string): number {
  if (TESTS.test(of) && !TESTS.test(from)) return Number.POSITIVE_INFINITY;
  return from.split("/", 1)[0] === of.split("/", 1)[0] ? 0 : 1;
}

function targetOf(path: string, tree: SourceTree): Target | undefined {
  const { byFolder } = tree.summarise(MANIFEST, targetsIn);
  if (byFolder.size === 0) return undefined;
  const folder = foldersAbove(path).find((each) => byFolder.has(each));
  return folder === undefined ? undefined : byFolder.get(folder);
}

function targetsIn(manifests: readonly Manifest[]): { byFolder: Map<string, Target>; byName: Map<string, Target[]> } {
  const targets = manifests.flatMap(({ path, text }) =>
    declarationsIn(text).map(([name, body]) => {
      const given = /\bpath:\s*"([^"\n]*)"/.exec(body)?.[1];
      const folders = given === undefined ? ["Sources", "Source", "Tests"].map((top) => `${top}/${name}`) : [given];
      return {
        name: name.replaceAll("-", "_"),
        folders: folders.map((folder) => joinPath(path, "..", folder)),
        quotedNames: groupsIn(body, /"([\w-]+)"/g).map((word) => word.replaceAll("-", "_")),
      };
    }),
  );
  return {
    byFolder: new Map(targets.flatMap((target) => target.folders.map((folder) => [folder, target] as const))),
    byName: Map.groupBy(targets, ({ name }) => name),
  };
}

/** The name and the further arguments of each target. One that is written inside another is a dependency. */
function declarationsIn(manifest: string): [name: string, body: string][] {
  const found: [string, string][] = [];
  let open: { name: string; start: number; depth: number } | undefined;
  for (const { 0: token, 1: name, index } of manifest.matchAll(DECLARATION)) {
    if (open) open.depth += token === ")" ? -1 : 1;
    else if (name) open = { name, start: index + token.length, depth: 1 };
    if (open?.depth !== 0) continue;
    found.push([open.name, manifest.slice(open.start, index)]);
    open = undefined;
  }
  return found;
}

function importsIn(text: string): string[] {
  return groupsIn(text, IMPORT);
}
