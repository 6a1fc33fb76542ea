// Lists a tree by its ignore rules where Git cannot, in the form of `git ls-files --others`.

import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import ignore, { type Ignore } from "ignore";
import type { Skip } from "../model/graph.ts";
import { DEPENDENCY_FOLDERS } from "./dependencies.ts";

export interface Walk {
  /** Everything but folders, and each nested repository with a final `/`. */
  readonly paths: string[];
  readonly skips: Skip[];
}

const NEVER_ENTERED = new Set([".git", ".hg", ".svn", ".jj", ".spectra", ...DEPENDENCY_FOLDERS]);

export function walkTree(root: string): Walk {
  const walk: Walk = { paths: [], skips: [] };
  const visit = (prefix: string, inherited: Ignore | undefined): void => {
    try {
      const entries = readdirSync(`${root}/${prefix}`, { withFileTypes: true });
      if (prefix !== "" && entries.some((entry) => entry.name === ".git")) {
        walk.paths.push(prefix);
        return;
      }
      const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
      const rules = hasRules ? extend(inherited, `${root}/${prefix}.gitignore`, prefix) : inherited;
      for (const entry of entries) {
        const path = prefix + entry.name;
        if (!entry.isDirectory()) {
          if (!rules?.ignores(path)) walk.paths.push(path);
        } else if (!NEVER_ENTERED.has(entry.name) && !rules?.ignores(`${path}/`)) visit(`${path}/`, rules);
      }
    } catch (error) {
      if (prefix === "") throw error;
      walk.skips.push({ path: prefix.slice(0, -1), reason: `unreadable (${(error as NodeJS.ErrnoException).code})` });
    }
  };
  const excludes = `${root}/.git/info/exclude`;
  visit("", existsSync(excludes) && lstatSync(excludes).isFile() ? extend(undefined, excludes, "") : undefined);
  return walk;
}

/** One list of rules relative to the root, so that a deeper file can take back what a higher one ignores. */
function extend(inherited: Ignore | undefined, file: string, prefix: string): Ignore {
  const base = `/${prefix.replace(/[\\*?[\]]/g, "\\$&")}`;
  const patterns = new TextDecoder()
    .decode(readFileSync(file))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    .map((line) => {
      if (prefix === "") return line;
      const negation = line.startsWith("!") ? "!" : "";
      const pattern = line.slice(negation.length);
      const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
      return negation + base + (isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`);
    });
  return ignore({ ignorecase: false, allowRelativePaths: true })
    .add(inherited ?? [])
    .add(patterns);
}
