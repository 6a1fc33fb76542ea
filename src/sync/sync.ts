// Brings the index up to date with the disk. When nothing changed, nothing is written and no parser is loaded.

import type { Skip } from "../model/graph.ts";
import type { Project } from "../project/project.ts";
import { type ScannedFile, scanTree } from "../scan/scan.ts";
import { type Index, isDamage } from "../store/database.ts";
import { type StoredFile, storedFiles, storedSkips } from "../store/files.ts";

export interface SyncOptions {
  readonly rebuild?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface SyncCounts {
  readonly added: number;
  readonly changed: number;
  readonly removed: number;
  /** Files whose references were resolved, changed or not. */
  readonly resolved: number;
}

export interface SyncReport extends SyncCounts {
  readonly skips: Skip[];
}

const NO_CHANGES: SyncCounts = { added: 0, changed: 0, removed: 0, resolved: 0 };

/** Safe beside other processes. Calls on one `Index` must not overlap. */
export async function syncIndex(project: Project, index: Index, options: SyncOptions = {}): Promise<SyncReport> {
  try {
    return await reconcile(project, index, options);
  } catch (error) {
    if (!isDamage(error)) throw error;
    index.discard();
    return reconcile(project, index, options);
  }
}

async function reconcile({ root }: Project, index: Index, options: SyncOptions): Promise<SyncReport> {
  const scanning = scanTree(root);
  // Read while Git lists the files. A failed scan is reported where it is awaited.
  scanning.catch(() => {});
  const known = options.rebuild || !index.isCurrent ? undefined : storedFiles(index);
  let scan = await scanning;
  let counts = NO_CHANGES;
  if (!known || differs(scan.files, known)) {
    const { update } = await import("./update.ts");
    counts = await index.write(async (waited) => {
      if (waited) scan = await scanTree(root);
      if (options.rebuild || !index.isCurrent) index.reset();
      return update(root, index, scan.files, options.onProgress);
    });
  }
  const skips = [...scan.skips, ...storedSkips(index)].sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...counts, skips };
}

function differs(files: readonly ScannedFile[], known: ReadonlyMap<string, StoredFile>): boolean {
  return files.length !== known.size || files.some((file) => known.get(file.path)?.stamp !== file.stamp);
}
