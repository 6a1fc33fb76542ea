// Runs a first-party adapter on a checkout, with the tools of node_modules and a config and an index of its own.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MODULES = join(import.meta.dir, "../../node_modules");
const TOOLS: Readonly<Record<string, string>> = { typescript: "typescript-5", pyright: ".bin/pyright-langserver" };

/** Returns the environment in which `binary` sees the adapter's edges. */
export function runAdapter(binary: string, adapter: string, root: string): NodeJS.ProcessEnv {
  const tool = TOOLS[adapter];
  if (tool === undefined) throw new Error(`unknown provider ${adapter}; expected ${Object.keys(TOOLS).join(", ")}`);
  const folder = mkdtempSync(join(tmpdir(), "spectra-providers-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, "spectra"));
  const providers = { [adapter]: { adapter, tool: join(MODULES, tool), strict: true } };
  writeFileSync(join(folder, "spectra/providers.json"), JSON.stringify({ providers }));
  const env = { ...process.env, XDG_CONFIG_HOME: folder, SPECTRA_DATA_DIR: join(folder, "data") };
  const started = performance.now();
  const { success } = Bun.spawnSync([binary, "index", "--path", root], { env, stdout: "inherit", stderr: "inherit" });
  if (!success) throw new Error(`${adapter} failed on ${root}`);
  console.log(`Indexed in ${((performance.now() - started) / 1000).toFixed(1)} s`);
  return env;
}
