// Events arrive late. Once a file of our own has come back through the same queue, so has all that happened before it.

import { existsSync, type FSWatcher, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Watch = (
  path: string,
  options: { readonly persistent: boolean; readonly recursive: boolean },
  listener: (type: string, name: string | null) => void,
) => FSWatcher;

const TIMEOUT_MS = 1000;

export class Marker {
  /** Apart from the index, whose every write would be an event. */
  private readonly folder: string;
  private readonly watcher: FSWatcher;
  private awaited: { readonly name: string; readonly resolve: (hasArrived: boolean) => void } | undefined;

  constructor(dataDir: string, watch: Watch) {
    this.folder = join(dataDir, "markers");
    // A data folder that has been deleted must not come back without its seal.
    if (existsSync(dataDir)) mkdirSync(this.folder, { recursive: true });
    this.watcher = watch(this.folder, { persistent: false, recursive: false }, (_, name) => {
      if (name === this.awaited?.name) this.awaited.resolve(true);
    }).on("error", () => this.awaited?.resolve(false));
  }

  /** False if the marker cannot be written or does not come back in time. */
  async roundTrip(): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const name = crypto.randomUUID();
    this.awaited = { name, resolve };
    // If this thread was busy all that time, the event gets its turn first.
    const timer = setTimeout(() => setTimeout(resolve, 1, false), TIMEOUT_MS);
    try {
      writeFileSync(join(this.folder, name), "", { flag: "wx" });
      rmSync(join(this.folder, name));
      return await promise;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.watcher.close();
  }
}
