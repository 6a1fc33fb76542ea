// The user's own list of providers. No file of a repository has a say in it.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { Failure } from "../model/errors.ts";
import { containsPath } from "../project/paths.ts";
import { expandHome, type Settings } from "../project/settings.ts";
import { decodeText } from "../text/decode.ts";
import type { Boundary } from "./boundary.ts";
import type { ProviderConfig } from "./config-schema.ts";

export function configFile(settings: Settings): string {
  return join(settings.configDir, "providers.json");
}

/** In their order of precedence. */
export async function readProviders(settings: Settings, boundary: Boundary): Promise<ProviderConfig[]> {
  const file = configFile(settings);
  if (!existsSync(file)) return [];
  if (!isAbsolute(file) || boundary.holds(file))
    throw new Failure(
      `${file} is not read, as it is in the project's repository; move it, or give the project its own`,
    );
  return (await import("./config-schema.ts")).parseProviders(decodeText(readFileSync(file)), file);
}

export function coversProject({ projects }: ProviderConfig, root: string): boolean {
  const holdsRoot = (folder: string): boolean => existsSync(folder) && containsPath(realpathSync.native(folder), root);
  return projects?.map(expandHome).some(holdsRoot) ?? true;
}
