// Recognises installed dependencies. They are left out only where Git does not track them.

/** Folders that package managers fill, and that nobody writes code in. */
export const DEPENDENCY_FOLDERS: readonly string[] = [
  "node_modules",
  "bower_components",
  "jspm_packages",
  "site-packages",
  "__pycache__",
  ".tox",
];

/** The arguments with which `git ls-files` lists the untracked files that count. */
export const UNTRACKED = [
  "-z",
  "--others",
  "--exclude-standard",
  ...DEPENDENCY_FOLDERS.map((name) => `--exclude=${name}/`),
];

/** An environment can have any name, so it is known by a file that it holds. */
const ENVIRONMENT_MARKER = /\/(?:pyvenv\.cfg|conda-meta\/history)$/;

export const ENVIRONMENT_NAMES: readonly string[] = ["pyvenv.cfg", "conda-meta"];

export function isEnvironment(holds: (name: string) => boolean): boolean {
  return ENVIRONMENT_NAMES.some(holds);
}

export function withoutEnvironments(paths: readonly string[]): readonly string[] {
  const environments = paths
    .filter((path) => ENVIRONMENT_MARKER.test(path))
    .map((path) => path.replace(ENVIRONMENT_MARKER, "/"));
  return paths.filter((path) => !environments.some((folder) => path.startsWith(folder)));
}
