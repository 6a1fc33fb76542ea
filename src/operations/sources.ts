// Gives `select` what it reads from: one snapshot of the index, the graph in it, and the source on disk.

import { languageNamed } from "../languages/registry.ts";
import { GraphWalker } from "../select/paths.ts";
import type { Sources } from "../select/rank.ts";
import { SourceReader } from "../select/source.ts";
import { readIndex } from "../store/reader.ts";
import type { Workspace } from "./operation.ts";

export function withSources<Result>({ project, index }: Workspace, use: (sources: Sources) => Result): Result {
  const source = new SourceReader(project.root, mayShow, (id, text) => languageNamed(id)?.redact?.(text) ?? text);
  return readIndex(index, (reader) => use({ reader, walker: new GraphWalker(reader), source }));
}

/** A file of no known language may hold settings of any kind. */
export function mayShow(id: string): boolean {
  const language = languageNamed(id);
  return language !== undefined && language.withholdsValues !== true;
}
