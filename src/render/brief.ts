// The answers of `brief` and `explore`: packets that have no next page.

import type { FileChange } from "../model/changes.ts";
import type { Packet } from "../pack/pack.ts";
import { oneLine, packetAsJson, renderPacket } from "./packet.ts";
import { printable } from "./report.ts";
import { count } from "./symbols.ts";

/** `continuity` stands between the header and the records. */
export function renderLastPage(packet: Packet, continuity: readonly string[] = []): string {
  const [header, ...rest] = renderPacket({ ...packet, cursor: undefined }).split("\n");
  return [header, ...continuity, ...rest].join("\n");
}

export function lastPageAsJson(packet: Packet, continuity: readonly string[] = []): unknown {
  const data = packetAsJson({ ...packet, cursor: undefined }) as object;
  return { ...data, continuity, text: renderLastPage(packet, continuity) };
}

/** Nothing for a clean tree. */
export function worktreeLines(changes: readonly FileChange[]): string[] {
  if (changes.length === 0) return [];
  const paths = changes.slice(0, PATHS_SHOWN).map(({ path }) => printable(oneLine(path)));
  return [`Uncommitted: ${count(changes.length, "file")}`, `Including ${paths.join(", ")}`];
}

const PATHS_SHOWN = 3;
