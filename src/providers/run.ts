// Runs those of the user's providers that apply to a project, one after another.

import type { Project } from "../project/project.ts";
import { readSettings } from "../project/settings.ts";
import type { Index } from "../store/database.ts";
import { providedFiles, providerRuns } from "../store/provided.ts";
import { Boundary } from "./boundary.ts";
import { readProviders } from "./config.ts";
import type { ProviderOutcome } from "./runner.ts";

/** The index must have been synced, and be nobody else's for the time. */
export async function runProviders(project: Project, index: Index): Promise<ProviderOutcome[]> {
  const settings = readSettings();
  const boundary = new Boundary(project.root);
  const configured = await readProviders(settings, boundary);
  if (configured.length === 0 && providerRuns(index).size === 0) return [];
  const [{ Runner }, { whyUnused }] = await Promise.all([import("./runner.ts"), import("./states.ts")]);
  const files = providedFiles(index);
  const providers = configured.filter((each) => !whyUnused(each, project.root, files));
  const runner = new Runner(project, index, settings, boundary, providers);
  await runner.forgetOthers();
  const outcomes: ProviderOutcome[] = [];
  for (const provider of providers) outcomes.push(await runner.run(provider));
  return outcomes;
}
