// Gives `select` what it reads from: one snapshot of the index, the graph in it, and the source on disk.

import type * as Registry from "../../languages/registry.ts";
import type { TextRange } from "../../model/language.ts";
import { GraphWalker } from "../../select/graph/walker.ts";
import type { Sources } from "../../select/sources.ts";
import { readIndex } from "../../store/reader.ts";
import type { Workspace } from "../operation.ts";
import { languageTraits } from "./language-traits.ts" with { type: "macro" };
import { DiskReader } from "./source-reader.ts";

export function withSources<Result>({ project, index }: Workspace, use: (sources: Sources) => Result): Result {
  const source = new DiskReader(project.root, index, { isCode, secretsIn });
  return readIndex(index, (reader) => use({ reader, walker: new GraphWalker(reader), source }));
}

/** A file of no known language may hold settings of any kind. */
export function mayShow(id: string): boolean {
  return isCode(id) === true;
}

export function familyOf(id: string): string {
  return TRAITS.get(id)?.family ?? id;
}

const TRAITS = new Map(languageTraits());

function isCode(id: string): boolean | undefined {
  return TRAITS.get(id)?.isShown;
}

function secretsIn(id: string, text: string): readonly TextRange[] {
  if (!TRAITS.get(id)?.hasSecretRules) return [];
  const { languageNamed }: typeof Registry = require("../../languages/registry.ts");
  return languageNamed(id)?.secretsIn?.(text) ?? [];
}
