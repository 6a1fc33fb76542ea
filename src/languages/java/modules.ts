// The JVM's packages. Two projects in one repository may each declare a class of the same qualified name.

import type { ModuleRules } from "../../model/language.ts";

export const modules: ModuleRules = {
  locate: (specifier) => (specifier === "" ? { namespace: "" } : undefined),
  // A project's own classes come first on its class path.
  distance: (from, of) => (projectOf(from) === projectOf(of) ? 0 : 1),
};

/** What stands before the source folder, as Maven, Gradle, sbt or Play lay a project out. */
function projectOf(path: string): string {
  const folder = /(?:^|\/)src\//.exec(path) ?? /(?:^|\/)(?:app|conf|test)\//.exec(path);
  return path.slice(0, folder?.index ?? 0);
}
