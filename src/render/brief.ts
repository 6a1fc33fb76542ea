// The answers of `brief` and `explore`: packets that have no next page.

import type { FileChange } from "../model/changes.ts";
import type { Packet } from "../pack/pack.ts";
import { packetAsJson, renderPacket } from "./packet.ts";
import { counted, oneLine } from "./words.ts";

export function renderLastPage(packet: Packet, continuity: readonly string[]): string {
  return renderPacket({ ...packet, cursor: undefined, continuity });
}

export function lastPageAsJson(packet: Packet, continuity: readonly string[]): object {
  return packetAsJson({ ...packet, cursor: undefined, continuity });
}

/** Nothing for a clean tree. */
export function worktreeLines(changes: readonly FileChange[]): string[] {
  if (changes.length === 0) return [];
  const paths = changes.slice(0, PATHS_SHOWN).map(({ path }) => oneLine(path));
  return [`Uncommitted: ${counted(changes.length, "file")}`, `Including ${paths.join(", ")}`];
}

const PATHS_SHOWN = 3;
