// The projects that a server keeps open. Work on one project is queued; the least recently used one is closed.

import { statSync } from "node:fs";
import type { Workspace } from "../operations/operation.ts";
import { openWorkspace } from "../operations/workspace.ts";

const MAX_OPEN = 8;

interface Slot {
  workspace?: Workspace | undefined;
  /** Of the index file, when work on it last ended. */
  inode?: bigint | undefined;
  queue: Promise<unknown>;
  users: number;
}

export class Workspaces {
  /** By root, least recently used first. */
  private readonly slots = new Map<string, Slot>();

  /** Runs `work` once everything that was asked of this project before has finished. */
  async use<Result>(root: string, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    const slot = this.slots.get(root) ?? { queue: Promise.resolve(), users: 0 };
    this.slots.delete(root);
    this.slots.set(root, slot);
    slot.users++;
    const result = slot.queue.then(() => workOn(slot, root, work));
    slot.queue = result.catch(() => close(slot));
    try {
      return await result;
    } finally {
      slot.users--;
      this.closeIdle(MAX_OPEN);
    }
  }

  /** Closes projects that nobody is using until at most `keep` are open. */
  closeIdle(keep: number): void {
    for (const [root, slot] of this.slots) {
      if (this.slots.size <= keep) return;
      if (slot.users > 0) continue;
      this.slots.delete(root);
      close(slot);
    }
  }
}

/** Opens the project again if its index has been deleted or replaced, as `git clean` does. */
async function workOn<Result>(
  slot: Slot,
  root: string,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  if (slot.workspace && (slot.inode === undefined || inodeOf(slot.workspace) !== slot.inode)) close(slot);
  slot.workspace ??= await openWorkspace(root);
  const result = await work(slot.workspace);
  slot.inode = inodeOf(slot.workspace);
  return result;
}

function inodeOf({ index }: Workspace): bigint | undefined {
  return statSync(index.file, { bigint: true, throwIfNoEntry: false })?.ino;
}

function close(slot: Slot): void {
  const { workspace } = slot;
  slot.workspace = undefined;
  workspace?.index.close();
}
