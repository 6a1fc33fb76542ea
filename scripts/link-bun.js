// Puts the pinned Bun in place. Install scripts are off (see .npmrc), and until its own has run, the `bun` package
// holds only a placeholder. This file is JavaScript because Node.js may be all that there is.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PLACEHOLDER_MAX_BYTES = 1 << 20;
const folder = fileURLToPath(new URL("../node_modules/bun", import.meta.url));

if (statSync(join(folder, "bin", "bun.exe")).size <= PLACEHOLDER_MAX_BYTES) {
  execFileSync(process.execPath, ["install.js"], { cwd: folder, stdio: "inherit" });
}
