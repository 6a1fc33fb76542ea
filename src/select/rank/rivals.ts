// The signals that say how a symbol stands among the other candidates, whatever the graph says.

import { At } from "../../model/signals.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { TUNING } from "../tuning.ts";
import { type RankCandidate, stemsOf } from "./features.ts";

/** A share of one whole for each of the best candidates. */
export function beliefsIn(candidates: readonly RankCandidate[]): Float64Array {
  const best = candidates[0]?.firstScore ?? 0;
  const odds = Float64Array.from(candidates, ({ firstScore }, at) =>
    at < 2 * TUNING.seeds ? Math.exp((firstScore - best) / TUNING.temperature) : 0,
  );
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** `candidates` are in the first order. */
export function addRivals(candidates: readonly RankCandidate[], beliefs: Float64Array): void {
  const names = new Set<string>();
  candidates.forEach(({ symbol, signals, firstScore }, at) => {
    signals[At.namesake] = Number(names.has(symbol.name));
    signals[At.behind] = ((candidates[0] as RankCandidate).firstScore - firstScore) / 6;
    signals[At.place] = Math.log1p(at) / 4;
    names.add(symbol.name);
  });
  addEchoes(candidates, beliefs);
  for (const inFolder of Map.groupBy(candidates.keys(), (at) => folderOf(candidates[at]?.symbol.path ?? "")).values()) {
    const belief = inFolder.reduce((sum, at) => sum + (beliefs[at] as number), 0);
    const members = inFolder.map((at) => candidates[at] as RankCandidate);
    for (const each of members.slice(0, MAX_COMPARED))
      each.signals[At.lookalikes] = Math.log(members.filter((other) => looksLike(each, other)).length || 1) / 2;
    for (const at of inFolder)
      (candidates[at] as RankCandidate).signals[At.folder] = Math.sqrt(Math.max(0, belief - (beliefs[at] as number)));
  }
  for (const inFile of Map.groupBy(candidates.keys(), (at) => candidates[at]?.symbol.path).values()) {
    const belief = inFile.reduce((sum, at) => sum + (beliefs[at] as number), 0);
    const bestText = Math.max(...inFile.map((at) => candidates[at]?.signals[At.text] ?? 0)) || 1;
    for (const at of inFile) {
      const { symbol, signals } = candidates[at] as RankCandidate;
      const isInside = (other: number): boolean => {
        const { start, end } = (candidates[other] as RankCandidate).symbol;
        return other < at && symbol.start <= start && end <= symbol.end;
      };
      signals[At.bestInFile] = (signals[At.text] as number) / bestText;
      signals[At.crowded] = Math.sqrt(Math.max(0, belief - (beliefs[at] as number)));
      signals[At.holdsBetter] = Number(inFile.some(isInside));
    }
  }
}

const ECHOED = 8;
const MAX_COMPARED = 30;

function looksLike(a: RankCandidate, b: RankCandidate): boolean {
  const isNear = (x: number, y: number): boolean => Math.abs(x - y) <= 0.12 * Math.max(x, y);
  return (
    isNear(a.symbol.termCount, b.symbol.termCount) &&
    a.coverage.every((covered, at) => covered > 0 === (b.coverage[at] as number) > 0)
  );
}

function addEchoes(candidates: readonly RankCandidate[], beliefs: Float64Array): void {
  const words = candidates.map(({ symbol: { name, path } }) => ({
    path,
    name: stemsOf(name),
    file: stemsOf(fileNameOf(path).replace(/\.[^.]*$/, "")),
  }));
  const best = words.slice(0, ECHOED);
  words.forEach((own, at) => {
    const { signals } = candidates[at] as RankCandidate;
    best.forEach((other, place) => {
      if (other.path === own.path) return;
      const belief = Math.sqrt(beliefs[place] as number);
      signals[At.echo] = Math.max(signals[At.echo] as number, belief * likeness(own.name, other.name));
      signals[At.echoOfFile] = Math.max(
        signals[At.echoOfFile] as number,
        belief * Math.max(likeness(own.file, other.file), likeness(own.file, other.name)),
      );
    });
    signals[At.flowEcho] = (signals[At.isFlow] as number) * (signals[At.echo] as number);
  });
}

/** One shared word, such as `get`, says little. */
function likeness(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  for (const word of a) if (b.includes(word)) shared++;
  return shared === 0 ? 0 : (shared * Math.min(1, shared / 2)) / Math.max(a.length, b.length);
}
