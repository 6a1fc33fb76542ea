// The state of each configured provider in one project, found without running any.

import { LANGUAGES } from "../languages/registry.ts";
import { Failure } from "../model/errors.ts";
import { readSettings } from "../project/settings.ts";
import type { Index } from "../store/database.ts";
import { claimCounts, type ProvidedFile, providedFiles, providerRuns } from "../store/provided.ts";
import { Boundary } from "./boundary.ts";
import { configFile, coversProject, readProviders } from "./config.ts";
import type { ProviderConfig } from "./config-schema.ts";
import { languagesOf, launchOf } from "./launch.ts";

export interface ProviderState {
  readonly label: string;
  /** An adapter's name, or `command`. */
  readonly kind: string;
  readonly state: "current" | "stale" | "not run" | "failed" | "unavailable" | "unused";
  /** Those that hold now. */
  readonly edges: number;
  readonly detail?: string | undefined;
}

export interface ProviderOverview {
  readonly config: string;
  readonly providers: readonly ProviderState[];
  /** Every supported one, with who gives its edges in their order of precedence. */
  readonly languages: readonly { id: string; files: number; providers: readonly string[] }[];
}

export async function surveyProviders(root: string, index: Index): Promise<ProviderOverview> {
  const settings = readSettings();
  const boundary = new Boundary(root);
  const configured = await readProviders(settings, boundary);
  const [files, runs, counts] = [providedFiles(index), providerRuns(index), claimCounts(index)];
  const stateOf = (provider: ProviderConfig, edges: number): Pick<ProviderState, "state" | "detail"> => {
    const idle = whyUnused(provider, root, files);
    if (idle) return { state: "unused", detail: idle };
    try {
      launchOf(provider, root, boundary);
    } catch (error) {
      if (error instanceof Failure) return { state: "unavailable", detail: error.message };
      throw error;
    }
    const run = runs.get(provider.label);
    if (run === undefined) return { state: "not run", detail: 'run "spectra index"' };
    if (run.error !== undefined) return { state: "failed", detail: run.error };
    if (run.digest === inputsDigest(provider, files) && edges === run.edges) return { state: "current" };
    return { state: "stale", detail: `files have changed since it gave ${run.edges}; run "spectra index"` };
  };
  const providers = configured.map((provider) => {
    const edges = counts.get(provider.label) ?? 0;
    const kind = "adapter" in provider ? provider.adapter : "command";
    return { label: provider.label, kind, edges, ...stateOf(provider, edges) };
  });
  const byLanguage = Map.groupBy(files, ({ language }) => language);
  const active = configured.filter((provider) => coversProject(provider, root));
  const languages = LANGUAGES.map(({ id }) => {
    const labels = active.filter((provider) => isFor(provider, id)).map(({ label }) => label);
    return { id, files: byLanguage.get(id)?.length ?? 0, providers: [...labels, "syntax"] };
  });
  return { config: configFile(settings), providers, languages };
}

export function whyUnused(provider: ProviderConfig, root: string, files: readonly ProvidedFile[]): string | undefined {
  if (!coversProject(provider, root)) return 'the project is not among its "projects"';
  return files.some(({ language }) => isFor(provider, language)) ? undefined : "no file is in its languages";
}

/** Changes when any file in the provider's languages does. */
export function inputsDigest(provider: ProviderConfig, files: readonly ProvidedFile[]): string {
  return Bun.hash(JSON.stringify(files.filter(({ language }) => isFor(provider, language)))).toString(36);
}

function isFor(provider: ProviderConfig, language: string): boolean {
  const languages = languagesOf(provider);
  return languages.length === 0 || languages.includes(language);
}
