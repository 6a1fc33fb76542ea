// Where a sourced or executed script is. Paths mostly start from a variable, so only their literal end is trusted.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { filesEndingIn, fileTarget } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const OWN_FOLDER = /BASH_SOURCE|BATS_TEST_DIRNAME|\$\{?0/;
const OUTSIDE = /^(?:[/~]|\$\{?(?:HOME|XDG_\w+)\b)/;
/** What the query puts before the argument of the `load` command of Bats. */
const LOADED = "load:";

export const modules: ModuleRules = {
  locate(specifier, from, tree) {
    const written = specifier.replace(LOADED, "").replace(/["']/g, "");
    const spellings = specifier.startsWith(LOADED) ? [`${written}.bash`, written] : [written];
    return fileTarget(spellings.map((each) => scriptAt(each, from.path, tree)).find(Boolean));
  },
};

function scriptAt(written: string, from: string, tree: SourceTree): string | undefined {
  if (OUTSIDE.test(written)) return undefined;
  const steps = written.split("/");
  const firstLiteral = steps.findLastIndex((step) => /[$`)}*]/.test(step)) + 1;
  const [start, tail] = [steps.slice(0, firstLiteral).join("/"), steps.slice(firstLiteral).join("/")];
  if (tail === "") return undefined;
  const isFromOwnFolder = OWN_FOLDER.test(start) && !/\.\.|dirname.*dirname|\/\$/.test(start);
  const folders = isFromOwnFolder ? [folderOf(from)] : foldersAbove(from);
  const near = folders.map((folder) => joinPath(folder, tail)).find((path) => path !== from && tree.has(path));
  if (near || isFromOwnFolder || start === "") return near;
  const matches = filesEndingIn(tail, tree).filter((path) => path !== from);
  return matches.length === 1 ? matches[0] : undefined;
}
