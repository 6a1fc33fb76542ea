// Learns what a word of prose is worth: how often it stands in the answer, against other words that are as rare.

import type { Workspace } from "../../../src/operations/operation.ts";
import { withSources } from "../../../src/operations/workspace/sources.ts";
import { parseQuery } from "../../../src/select/query/query.ts";
import { rarity } from "../../../src/select/rank/matches.ts";
import { termsOfWord, wordsOf } from "../../../src/text/terms.ts";
import type { Task } from "../tasks.ts";

/** A word of one task that its repository has too. */
export interface Sighting {
  readonly repo: string;
  readonly term: string;
  /** Rounded, so that words of like rarity share it. */
  readonly rarity: number;
  readonly isInAnswer: boolean;
}

const MIN_REPOSITORIES = 5;
/** As many sightings at the usual rate as a word starts with. */
const PRIOR = 6;
const [LEAST, MOST] = [0.15, 1.25];

export function sightingsOf({ repo, query, gold }: Task, workspace: Workspace): Sighting[] {
  return withSources(workspace, ({ reader, source }) => {
    const texts = gold.map(({ path, symbol, start, end }) => {
      const file = reader.fileAt(path);
      return `${path} ${symbol} ${file ? source.textToMatch(file, Math.max(1, start - 3), end) : ""}`;
    });
    const inAnswer = new Set(wordsOf(texts.join(" ")).flatMap(termsOfWord));
    return parseQuery(query).concepts.flatMap(({ term, isJoined, inTitle }) => {
      const frequency = isJoined || !inTitle || !/^[a-z]+$/.test(term) ? 0 : reader.frequency(term);
      return frequency === 0
        ? []
        : {
            repo,
            term,
            rarity: Math.round(rarity(frequency, reader.totals().symbols)),
            isInAnswer: inAnswer.has(term),
          };
    });
  });
}

/** By stem, only for words that many projects have and that stand out. */
export function fitWords(sightings: readonly Sighting[]): Record<string, number> {
  const hitsIn = (group: readonly Sighting[]): number => group.filter(({ isInAnswer }) => isInAnswer).length;
  const usual = new Map(
    [...Map.groupBy(sightings, (each) => each.rarity)].map(([level, group]) => [level, hitsIn(group) / group.length]),
  );
  const weights = [...Map.groupBy(sightings, ({ term }) => term)].flatMap(([term, group]) => {
    if (new Set(group.map(({ repo }) => repo)).size < MIN_REPOSITORIES) return [];
    const expected = group.reduce((sum, each) => sum + (usual.get(each.rarity) as number), 0);
    const prior = (PRIOR * expected) / group.length;
    const weight = Math.min(MOST, Math.max(LEAST, (hitsIn(group) + prior) / (expected + prior)));
    return Math.abs(weight - 1) < 0.15 ? [] : [[term, Number(weight.toFixed(2))] as const];
  });
  return Object.fromEntries(weights.sort(([a], [b]) => (a < b ? -1 : 1)));
}
