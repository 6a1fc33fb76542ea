// Runs after `npm install -g`. Where npm is told to run no scripts, the launcher builds on first use instead.

import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ensureExecutable, IS_INSTALLED, ROOT } from "./executable.js";

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: gitUrl } = process.env;

if (IS_INSTALLED) ensureExecutable();
else if (isGlobal === "true" && gitUrl !== undefined) unlinkClone();

/**
 * For a Git URL, npm first installs within a temporary clone, and passes --global on to that step. The step links the
 * clone as the global package, so the real one would be unpacked into a folder that is about to be deleted.
 */
function unlinkClone() {
  const link = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "spectra");
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(link) !== ROOT) return;
  unlinkSync(link);
  mkdirSync(link);
}
