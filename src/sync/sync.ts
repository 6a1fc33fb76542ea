// Brings the index up to date with the disk. When nothing changed, nothing is written and no parser is loaded.

import { Failure } from "../model/errors.ts";
import type { Skip } from "../model/graph.ts";
import type { Project } from "../project/project.ts";
import { readSettings } from "../project/settings.ts";
import { readScannedFile } from "../scan/read.ts";
import { type Scan, type ScannedFile, scanFiles, scanTree } from "../scan/scan.ts";
import { explained, type Index, isDamage } from "../store/database.ts";
import { restampFile, type StoredFile, storedFiles } from "../store/files.ts";
import { Catalog, type Difference } from "./catalog.ts";
import { contentHash, settledStamp } from "./stamps.ts";
import type { WorkerLauncher } from "./workers/launch.ts";

export interface SyncOptions {
  readonly rebuild?: boolean;
  /** Every file that may have changed since the last sync of this `Index`, if no folder and no rule has. */
  readonly changed?: ReadonlySet<string>;
  /** Stops the sync and leaves the index as it was. */
  readonly signal?: AbortSignal;
  /** How to start a parse worker, if not as a command does. */
  readonly launch?: WorkerLauncher;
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

const NOTHING: Scan = { files: [], skips: [], missing: [] };
const NO_CHANGES: SyncCounts = { added: 0, changed: 0, removed: 0, resolved: 0 };
/** Up to this many touched files are compared here, which is quicker than starting a worker. */
const MAX_HASHED_HERE = 32;
/** Another version of the program may be rebuilding the index as well. */
const MAX_ATTEMPTS = 5;

/** Left by a sync that succeeded. */
const catalogs = new WeakMap<Index, Catalog>();

/** Safe beside other processes. Calls on one `Index` must not overlap. */
export function syncIndex(project: Project, index: Index, options: SyncOptions = {}): Promise<SyncReport> {
  return readSynced(project, index, options, async (report) => report);
}

/** Syncs, then runs `read` on one snapshot. An index that proves damaged or foreign on the way is built again. */
export async function readSynced<Result>(
  project: Project,
  index: Index,
  options: SyncOptions,
  read: (report: SyncReport) => Promise<Result>,
): Promise<Result> {
  let wasDamaged = false;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      const report = await reconcile(project, index, options);
      const outcome = await index.read(async () => index.isCurrent && { result: await read(report) });
      if (outcome) return outcome.result;
    } catch (error) {
      if (wasDamaged || !isDamage(error)) throw explained(error, index);
      wasDamaged = true;
      index.discard();
    }
  }
  throw new Failure(`${index.file} keeps being replaced; stop other versions of Spectra that use this project`);
}

/** The files that the last sync of `index` found, and those that Git tracks and the disk lacks. */
export function listedPaths(index: Index): string[] {
  const catalog = catalogs.get(index);
  return catalog ? [...catalog.files.keys(), ...catalog.missing] : [];
}

async function reconcile(project: Project, index: Index, options: SyncOptions): Promise<SyncReport> {
  const { rebuild = false, signal } = options;
  const previous = catalogs.get(index);
  catalogs.delete(index);
  await index.connect(signal);
  let { catalog, difference } = await survey(project, index, previous, options.changed);
  let counts = NO_CHANGES;
  if (rebuild || !index.isCurrent || !isOnlyTouched(project, index, catalog, difference)) {
    const { update } = await import("./update.ts");
    counts = await index.write(async (waited) => {
      const isReset = rebuild || !index.isCurrent;
      if (isReset) index.reset();
      // A scan older than another process's write could undo what that one saw.
      if (waited || index.revision !== catalog.revision || (isReset && catalog.files.size > 0))
        ({ catalog, difference } = await survey(project, index));
      return update(project.root, index, catalog, difference, options);
    }, signal);
    (await import("../ledger/own-events.ts")).recordSync(project, counts, difference.touched);
  }
  catalogs.set(index, catalog);
  return { ...counts, skips: catalog.skips };
}

/** Looks only at the `changed` files if the index is as `previous` left it, and else at the whole tree. */
async function survey(
  { root }: Project,
  index: Index,
  previous?: Catalog,
  changed?: ReadonlySet<string>,
): Promise<{ catalog: Catalog; difference: Difference }> {
  const { revision } = index;
  const user = readSettings();
  const kept = previous?.revision === revision ? previous : undefined;
  if (kept && changed) {
    const scope = [...changed.union(kept.provisional)];
    const scan = scope.length > 0 ? await scanFiles(root, scope, (path) => kept.files.has(path), user) : NOTHING;
    if (scan) return { catalog: kept, difference: kept.compare(scan, scope) };
  }
  const scanning = scanTree(root, user);
  // The table is read while Git lists the files. A failed scan is reported where it is awaited.
  scanning.catch(() => {});
  const catalog = kept ?? new Catalog(revision, index.isCurrent ? storedFiles(index) : new Map());
  return { catalog, difference: catalog.compare(await scanning) };
}

/** Whether all content is as the index has it. New stamps are then stored if that needs no waiting. */
function isOnlyTouched({ root }: Project, index: Index, catalog: Catalog, { touched, gone }: Difference): boolean {
  if (gone.length > 0 || touched.length > MAX_HASHED_HERE) return false;
  const restamped = new Map<string, StoredFile>();
  for (const file of touched) {
    const stored = catalog.files.get(file.path);
    const stamp = settledStamp(file);
    if (stored === undefined || stored.hash !== hashOnDisk(root, file)) return false;
    if (stamp !== stored.stamp) restamped.set(file.path, { ...stored, stamp });
  }
  if (restamped.size === 0) return true;
  index.tryWrite(() => {
    if (index.isCurrent) for (const [path, { hash, stamp }] of restamped) restampFile(index, path, hash, stamp);
  });
  for (const [path, file] of restamped) catalog.put(path, file);
  return true;
}

function hashOnDisk(root: string, file: ScannedFile): string | undefined {
  try {
    return contentHash(file, readScannedFile(root, file.path));
  } catch {
    return undefined;
  }
}
