// Everything that Spectra reads from the environment, as one typed value.

import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

export interface Settings {
  readonly home: string;
  /** SPECTRA_DATA_DIR: the folder that holds every project's state in place of its `.spectra/`. */
  readonly dataDir: string | undefined;
  /** Holds the state of projects whose `.spectra/` cannot be used. */
  readonly cacheDir: string;
  /** SPECTRA_MCP_TOOLS: the short names of the tools to advertise, or `all`. */
  readonly mcpTools: readonly string[];
  /** The folder that the agent host says it was started in. */
  readonly hostProjectDir: string | undefined;
}

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const home = homedir();
  const tools = (env.SPECTRA_MCP_TOOLS ?? "").toLowerCase().match(/[^\s,]+/g) ?? ["context"];
  return {
    home,
    dataDir: env.SPECTRA_DATA_DIR ? resolve(expandHome(env.SPECTRA_DATA_DIR)) : undefined,
    cacheDir: join(userCacheDir(env, home), "spectra"),
    mcpTools: tools.map((name) => name.replace(/^spectra_/, "")),
    hostProjectDir: env.CLAUDE_PROJECT_DIR || undefined,
  };
}

/** Agents and their configurations pass paths without a shell, so `~` arrives unexpanded. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

function userCacheDir(env: NodeJS.ProcessEnv, home: string): string {
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return env.XDG_CACHE_HOME;
  if (process.platform === "win32") return env.LOCALAPPDATA ?? join(home, "AppData", "Local");
  return process.platform === "darwin" ? join(home, "Library", "Caches") : join(home, ".cache");
}
