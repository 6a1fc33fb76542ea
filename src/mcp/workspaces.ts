// The projects that a server keeps open and watches. The least recently used one is closed.

import type { LiveWorkspace } from "../operations/workspace/live-workspace.ts";
import type { Settings } from "../project/settings.ts";

const MAX_OPEN = 8;

interface Slot {
  workspace: Promise<LiveWorkspace | undefined>;
  users: number;
}

export class Workspaces {
  /** By root, least recently used first. */
  private readonly slots = new Map<string, Slot>();

  constructor(private readonly settings: Settings) {}

  async use<Result>(root: string, work: (workspace: LiveWorkspace) => Promise<Result>): Promise<Result> {
    const slot = this.slots.get(root) ?? { workspace: Promise.resolve(undefined), users: 0 };
    this.slots.delete(root);
    this.slots.set(root, slot);
    slot.users++;
    const open = (): Promise<LiveWorkspace> => {
      const opening = slot.workspace.then((workspace) => this.usable(root, workspace));
      slot.workspace = opening.catch(() => undefined);
      return opening;
    };
    try {
      const workspace = await open();
      return await work(workspace).catch(async (error) => {
        // Its state may have been deleted under the call.
        const reopened = await open();
        if (reopened === workspace) throw error;
        return work(reopened);
      });
    } finally {
      slot.users--;
      await this.closeIdle(MAX_OPEN);
    }
  }

  /** Closes projects that nobody is using until at most `keep` are open. */
  async closeIdle(keep: number): Promise<void> {
    for (const [root, slot] of this.slots) {
      if (this.slots.size <= keep) return;
      if (slot.users > 0) continue;
      this.slots.delete(root);
      await (await slot.workspace)?.close();
    }
  }

  private async usable(root: string, workspace: LiveWorkspace | undefined): Promise<LiveWorkspace> {
    if (workspace && !workspace.isLost()) return workspace;
    await workspace?.close();
    return (await import("../operations/workspace/live-workspace.ts")).openLiveWorkspace(root, this.settings);
  }
}
