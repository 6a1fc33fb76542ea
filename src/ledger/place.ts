// Finds the project that an agent's folder belongs to. Agents also run in folders that are no project at all.

import { existsSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { hasDataFolder } from "../project/project.ts";
import { canonicalFolder, enclosingRoot, whyNotAProject } from "../project/root.ts";
import type { Settings } from "../project/settings.ts";
import { isLinkedWorktree } from "../scan/git.ts";

/** The repository around `cwd`; else the nearest folder that Spectra has been used on, or that has a manifest. */
export function projectAround(cwd: string, settings: Settings): string | undefined {
  const start = enclosingRoot(cwd, settings);
  const folders: string[] = [];
  for (let folder = start; !whyNotAProject(folder, settings); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    folders.push(folder);
  }
  return folders.find((folder) => hasDataFolder(folder, settings)) ?? folders.find(hasManifest);
}

/** As `projectAround`, but a submodule or a package belongs to the project that the host was started in. */
export function projectOfSession(cwd: string, settings: Settings): string | undefined {
  const root = projectAround(cwd, settings);
  const { hostProjectDir } = settings;
  if (hostProjectDir === undefined || !existsSync(hostProjectDir) || (root && isLinkedWorktree(root))) return root;
  const launched = projectAround(hostProjectDir, settings);
  return launched !== undefined && canonicalFolder(cwd).startsWith(launched + sep) ? launched : root;
}

const MANIFEST =
  /^(?:(?:package|deno|composer)\.json|(?:Cargo|pyproject|Project)\.toml|go\.mod|pom\.xml|build\.(?:gradle|gradle\.kts|sbt|zig)|setup\.py|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|CMakeLists\.txt|Makefile|.+\.(?:sln|csproj|cabal)|\.hg|\.jj|\.svn)$/;

function hasManifest(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => MANIFEST.test(name));
  } catch {
    return false;
  }
}
