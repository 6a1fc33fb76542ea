// A first build's facts in memory that threads share, since no other connection can see its open transaction.

import type { Writer } from "../../store/writer.ts";
import type { FileIds } from "../catalog.ts";
import type { StoredIndex } from "./resolver.ts";

export interface Snapshot {
  /** Sorted. */
  readonly paths: readonly string[];
  readonly ids: readonly number[];
  /** The files' packed facts end to end, and where each file's start. */
  readonly facts: Uint8Array;
  readonly factStarts: readonly number[];
  /** Each offered key above the position of its file, sorted. */
  readonly offers: BigUint64Array;
  readonly preludes: ReadonlyMap<string, Uint8Array>;
}

const NO_PATHS: readonly string[] = [];

export function takeSnapshot(
  writer: Writer,
  fileIds: FileIds,
  offersByPath: ReadonlyMap<string, readonly number[]>,
): Snapshot {
  const paths = [...fileIds.paths].sort();
  const ids = paths.map((path) => fileIds.get(path) as number);
  const facts = new Uint8Array(new SharedArrayBuffer(writer.factBytes()));
  const offerCount = offersByPath.values().reduce((sum, keys) => sum + keys.length, 0);
  const offers = new BigUint64Array(new SharedArrayBuffer(8 * offerCount));
  const halves = new Uint32Array(offers.buffer);
  const factStarts = [0];
  let offered = 0;
  paths.forEach((path, at) => {
    const packed = writer.packedFactsOf(ids[at] as number) ?? [];
    facts.set(packed, factStarts[at]);
    factStarts.push((factStarts[at] as number) + packed.length);
    for (const key of offersByPath.get(path) ?? []) {
      halves[offered++] = at;
      halves[offered++] = key;
    }
  });
  const preludes = new Map(writer.metaKeys().map((key) => [key, writer.meta(key) as Uint8Array]));
  return { paths, ids, facts, factStarts, offers: offers.sort(), preludes };
}

export function indexOfSnapshot({ paths, ids, facts, factStarts, offers, preludes }: Snapshot): StoredIndex {
  const idsByPath = new Map(paths.map((path, at) => [path, ids[at] as number]));
  const positions = new Map(ids.map((id, at) => [id, at]));
  return {
    paths: new Set(paths),
    idOf: (path) => idsByPath.get(path),
    packedFactsOf(id) {
      const at = positions.get(id) as number;
      return factStarts[at] === factStarts[at + 1] ? undefined : facts.slice(factStarts[at], factStarts[at + 1]);
    },
    slotsOf: () => undefined,
    prelude: (key) => preludes.get(key),
    offering: offersIn(new Uint32Array(offers.buffer), paths),
  };
}

/** Most keys that are asked for are offered by no file. They are hashes, so their high bits say where they would be. */
function offersIn(halves: Uint32Array, paths: readonly string[]): StoredIndex["offering"] {
  const shift = Math.clz32(halves.length | 1) - 1;
  const starts = new Int32Array(2 ** (31 - shift)).fill(halves.length);
  for (let at = halves.length - 2; at >= 0; at -= 2) starts[(halves[at + 1] as number) >>> shift] = at;
  const found = new Map<number, string[]>();
  return (key) => {
    let at = starts[key >>> shift] as number;
    while (at < halves.length && (halves[at + 1] as number) < key) at += 2;
    if (at === halves.length || halves[at + 1] !== key) return NO_PATHS;
    let offering = found.get(at);
    if (offering) return offering;
    offering = [];
    found.set(at, offering);
    for (; halves[at + 1] === key; at += 2) offering.push(paths[halves[at] as number] as string);
    return offering;
  };
}
