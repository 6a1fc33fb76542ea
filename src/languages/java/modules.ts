// The JVM's packages. Two projects in one repository may each declare a class of the same qualified name.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { groupsIn, type Manifest } from "../shared/manifests.ts";
import { foldersAbove } from "../shared/paths.ts";

/** What a script declares is its own. */
const SCRIPT = /\.(?:kts|gradle)$/;

export const modules: ModuleRules = {
  locate: (specifier) => (specifier === "" ? { namespace: "" } : undefined),
  // What stands at the top of `Util.kt` is static in `UtilKt`.
  isFacade: (name, tree) => name.endsWith("Kt") && tree.named(`${name.slice(0, -2)}.kt`).length > 0,
  distance(from, of, tree) {
    if (SCRIPT.test(of) || areSeparateBuilds(from, of, tree)) return Number.POSITIVE_INFINITY;
    // A project's own classes come first on its class path.
    return projectOf(from) === projectOf(of) ? 0 : 1;
  },
};

/** What stands before the source folder, as Maven, Gradle, sbt or Play lay a project out. */
function projectOf(path: string): string {
  const folder = /(?:^|\/)src\//.exec(path) ?? /(?:^|\/)(?:app|conf|test)\//.exec(path);
  return path.slice(0, folder?.index ?? 0);
}

/** One sbt build reaches another only by naming it, as a path or as an artifact. */
function areSeparateBuilds(from: string, of: string, tree: SourceTree): boolean {
  const builds = tree.summarise("build.sbt", buildsByFolder);
  if (builds.size < 2) return false;
  const [ours, theirs] = [from, of].map((path) => foldersAbove(path).findLast((folder) => builds.has(folder)));
  if (ours === undefined || theirs === undefined || ours === theirs) return false;
  const { text } = builds.get(ours) as Build;
  return !(builds.get(theirs) as Build).names.some((name) => text.includes(`${name}"`));
}

interface Build {
  readonly text: string;
  /** Its folder's and its projects'. */
  readonly names: readonly string[];
}

function buildsByFolder(files: readonly Manifest[]): Map<string, Build> {
  return new Map(
    files.map(({ path, text }) => {
      const declared = groupsIn(text, /\bname\s*:=\s*"+([^"\n]+)"/g);
      return [folderOf(path), { text, names: [fileNameOf(folderOf(path)), ...declared] }];
    }),
  );
}
