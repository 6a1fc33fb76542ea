// Decides what to run for a provider, and which copy of its tool. Nothing here runs it.

import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { Failure } from "../model/errors.ts";
import { containsPath } from "../project/paths.ts";
import { ownWords } from "../project/program.ts";
import { expandHome } from "../project/settings.ts";
import type { Boundary } from "./boundary.ts";
import type { AdapterConfig, ProviderConfig } from "./config-schema.ts";

export interface ProviderCommand {
  readonly command: readonly string[];
  readonly options: Readonly<Record<string, unknown>>;
}

const ADAPTER_LANGUAGES = { typescript: ["typescript", "tsx", "javascript"], pyright: ["python"], scip: [] };

const INSTALL_HINTS: Readonly<Record<string, string>> = {
  tsc: "npm install -g typescript@5",
  "pyright-langserver": "npm install -g pyright",
  "scip-typescript": "npm install -g @sourcegraph/scip-typescript",
  "scip-python": "npm install -g @sourcegraph/scip-python",
  "scip-java": "cs install --contrib scip-java",
  "rust-analyzer": "rustup component add rust-analyzer",
};

/** Empty for a provider of any language. */
export function languagesOf(provider: ProviderConfig): readonly string[] {
  return provider.languages ?? ("adapter" in provider ? ADAPTER_LANGUAGES[provider.adapter] : []);
}

/** Fails with the remedy if the tool is missing or is the repository's own. */
export function launchOf(provider: ProviderConfig, root: string, boundary: Boundary): ProviderCommand {
  if ("command" in provider) return { command: located(provider.command, boundary), options: provider.options ?? {} };
  // An adapter is a provider like any other, so a compiler that hangs or crashes takes only its own process along.
  return { command: [...ownWords(), "adapter", provider.adapter], options: optionsOf(provider, root, boundary) };
}

function optionsOf(provider: AdapterConfig, root: string, boundary: Boundary): ProviderCommand["options"] {
  switch (provider.adapter) {
    case "typescript":
      return { tool: compilerFolder(provider.tool, boundary) };
    case "pyright":
      return { tool: programNamed(provider.tool ?? "pyright-langserver", boundary) };
    case "scip":
      if (provider.indexer) return { indexer: located(provider.indexer, boundary) };
      return { index: indexFile(expandHome(provider.index as string), root) };
  }
}

function located([program = "", ...args]: readonly string[], boundary: Boundary): string[] {
  return [programNamed(program, boundary), ...args.map((given) => boundary.argument(given))];
}

function programNamed(name: string, boundary: Boundary): string {
  const program = boundary.program(name);
  if (program !== undefined) return program;
  if (/[\\/]/.test(name)) throw new Failure(`${name} is missing or not executable`);
  const remedy = Object.hasOwn(INSTALL_HINTS, name) ? `install it with "${INSTALL_HINTS[name]}"` : "install it";
  throw new Failure(`${name} is not on PATH outside the repository; ${remedy}, or give its whole path`);
}

/** The package that the config names, or the one that the user's `tsc` belongs to. */
function compilerFolder(tool: string | undefined, boundary: Boundary): string {
  const tsc = tool === undefined ? realpathSync.native(programNamed("tsc", boundary)) : "";
  // On Windows, npm installs a script beside node_modules in place of a link.
  const folders =
    tool === undefined ? [join(dirname(tsc), "node_modules", "typescript"), dirname(dirname(tsc))] : [tool];
  const folder = folders.map((each) => boundary.outside(each)).find((each) => existsSync(join(each, "bin", "tsc")));
  if (folder !== undefined) return folder;
  throw new Failure(
    `no TypeScript package at ${tool ?? tsc}; install one with "${INSTALL_HINTS.tsc}" and set "tool" to its folder`,
  );
}

/** An index is data, so it may be in the repository, but no link there leads outside. */
function indexFile(given: string, root: string): string {
  const path = resolve(root, given);
  if (!existsSync(path)) throw new Failure(`there is no ${path}; make it with a SCIP indexer`);
  if (isAbsolute(given) || containsPath(root, realpathSync.native(path))) return path;
  throw new Failure(`${given} leads out of the project; give a whole path for an index that is kept elsewhere`);
}
