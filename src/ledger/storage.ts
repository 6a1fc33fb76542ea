// One ledger in the best of a project's state folders that can be written. Whatever the folders after that one hold,
// from an older version or from a sandbox, moves into it at each use. The folders before it are read along with it.

import { copyFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../model/errors.ts";
import type { LedgerEvent, Source } from "../model/ledger.ts";
import { inheritOwner, isReadOnly, makeFolder, touchFile } from "../project/folders.ts";
import type { ProjectState } from "../project/project.ts";
import { explained, isDiskError } from "../store/database.ts";
import {
  closeState,
  copyOfState,
  hasState,
  isStateOpen,
  openState,
  removeStateFiles,
  type State,
  type StateOptions,
  withState,
} from "../store/state.ts";
import { copiedStates, findStateDamage, STATE_FILE } from "../store/state-file.ts";
import { type Appended, addEntry, append } from "./ledger.ts";
import { copyState, isEmpty, moveState } from "./merge.ts";

/** Reads one snapshot of the whole ledger, even where nothing can be written. */
export function readState<Result>(
  project: ProjectState,
  read: (state: State) => Result,
  options: StateOptions = DURABLE,
): Result {
  try {
    return use(project, options, (site) => whole(site, (state) => state.read(() => read(state))));
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    using union = unionOf(project.stateFolders ?? []);
    return read(union);
  }
}

/** For receipts, counters and Spectra's own events, which need not see the whole ledger. */
export function writeState<Result>(
  project: ProjectState,
  write: (state: State) => Result,
  options: StateOptions = DURABLE,
): Result {
  return use(project, options, ({ state }) => state.write(() => write(state)));
}

/** For work that an answer can do without: undefined where the state cannot be used. */
export function tryRead<Result>(project: ProjectState, read: (state: State) => Result): Result | undefined {
  return attempt(() => readState(project, read, {}));
}

export function tryWrite<Result>(project: ProjectState, write: (state: State) => Result): Result | undefined {
  return attempt(() => writeState(project, write, {}));
}

/** They are on the disk when this returns. The whole ledger decides what is a retry, and what a session's state allows. */
export function appendEvents(
  project: ProjectState,
  source: Source,
  events: readonly { readonly id: string | undefined; readonly event: LedgerEvent }[],
): Appended[] {
  const appendAll = (state: State, all: State): Appended[] => {
    const last = all.lastSequence();
    const appended = events.map(({ id, event }) => append(all, source, id, event));
    if (all !== state) for (const entry of all.eventsAfter(last, -1)) addEntry(state, entry, entry.key);
    return appended;
  };
  return use(project, DURABLE, (site) => site.state.write(() => whole(site, (all) => appendAll(site.state, all))));
}

/** For a change to all of the ledger, which is refused where a part of it cannot be written. */
export function rewriteState<Result>(project: ProjectState, rewrite: (state: State, folder: string) => Result): Result {
  return use(project, DURABLE, ({ state, folder, before: [locked] }) => {
    if (locked !== undefined) throw new Failure(`cannot write to ${join(locked, STATE_FILE)}; ${LOCKED_REMEDY}`);
    return rewrite(state, folder);
  });
}

export function resetCounters(project: ProjectState): void {
  rewriteState(project, (state) => state.removeCounters());
}

/** Leaves no byte of the events, and replaces a damaged file. Returns how many there were. */
export function clearLedger(project: ProjectState): number {
  const folders = (project.stateFolders ?? []).filter(hasState);
  // Reading a file apart from SQLite's connection to it would give up that connection's locks.
  closeState();
  for (const folder of folders) if (findStateDamage(join(folder, STATE_FILE))) removeStateFiles(folder);
  return rewriteState(project, (state, folder) => {
    const total = state.write(() => {
      const total = state.lastSequence();
      state.removeLedger();
      return total;
    });
    state.compact();
    for (const other of folders.filter((other) => other !== folder && hasState(other))) erase(other);
    for (const file of project.stateFolders?.flatMap(copiedStates) ?? []) rmSync(file);
    return total;
  });
}

export interface StateSurvey {
  /** Where events are written. Undefined where they cannot be. */
  readonly file: string | undefined;
  /** The ledgers that came with a copy of the project. */
  readonly copied: readonly string[];
  /** Sentences on why the ledger is not all in its best place. */
  readonly problems: readonly string[];
}

export function surveyState(project: ProjectState): StateSurvey {
  const folders = project.stateFolders ?? [];
  const copied = (): string[] => folders.flatMap(copiedStates);
  try {
    return use(project, DURABLE, ({ folder, problems }) => {
      const file = join(folder, STATE_FILE);
      const waiting = `${folders[0]} cannot be written, so new events wait in ${file} until it can be.`;
      return { file, copied: copied(), problems: folder === folders[0] ? problems : [waiting, ...problems] };
    });
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    return { file: undefined, copied: copied(), problems: [`No event can be recorded: ${error.message}.`] };
  }
}

interface Site {
  /** The first that can be written, and its state. */
  readonly folder: string;
  readonly state: State;
  /** The better folders that hold a state. */
  readonly before: readonly string[];
  readonly problems: readonly string[];
}

/** No folder can be written. */
class Unwritable extends Failure {}

const DURABLE: StateOptions = { isDurable: true };
const LOCKED_REMEDY = "run this outside the sandbox, or check the file's owner and its disk";

/** `work` runs again in the next folder if the disk refuses it, so it must write in transactions. */
function use<Result>({ stateFolders = [] }: ProjectState, options: StateOptions, work: (site: Site) => Result): Result {
  let refusal: Error | undefined;
  for (const [at, folder] of stateFolders.entries()) {
    const others = stateFolders.slice(at + 1).filter(hasState);
    try {
      prepare(folder);
      const site = (state: State): Site => ({
        folder,
        state,
        before: stateFolders.slice(0, at).filter(hasState),
        problems: others.flatMap((other) => takeIn(other, folder, state, options)),
      });
      return withState(folder, options, (state) => work(site(state)));
    } catch (error) {
      if (!isDiskError(error)) throw error;
      refusal ??= explained(error, { file: join(folder, STATE_FILE) }) as Error;
      closeState();
    }
  }
  throw new Unwritable(refusal?.message ?? "this project keeps no state");
}

/** Throws if the file cannot be written. SQLite gives its logs the owner of the file. */
function prepare(folder: string): void {
  // Closing a file gives up every lock that this process has on it.
  if (isStateOpen(folder)) return;
  makeFolder(folder, 0o700);
  touchFile(join(folder, STATE_FILE));
}

/** Returns what stood in the way. */
function takeIn(other: string, folder: string, state: State, options: StateOptions): string[] {
  const file = join(other, STATE_FILE);
  try {
    if (isReadOnly(other) || isReadOnly(file)) {
      using copy = copyOfState(other);
      if (!isEmpty(copy)) state.write(() => copyState(copy, state));
      return [];
    }
    using from = openState(other, options);
    moveState(from, state);
    for (const copied of copiedStates(other)) {
      copyFileSync(copied, join(folder, basename(copied)));
      inheritOwner(join(folder, basename(copied)));
      rmSync(copied, { force: true });
    }
    return [];
  } catch (error) {
    // If it is this folder that has no room, the next one still has the events.
    if (isDiskError(error) && /FULL|IOERR|ENOSPC|EDQUOT/.test(error.code)) throw error;
    return [`The events in ${file} are not shown yet (${(error as Error).message}).`];
  }
}

function whole<Result>({ folder, state, before }: Site, work: (state: State) => Result): Result {
  if (before.length === 0) return work(state);
  using union = unionOf([...before, folder]);
  return work(union);
}

/** The last is copied first, so that an event that moves meanwhile is seen twice, which does no harm, and not never. */
function unionOf(folders: readonly string[]): State {
  const [union = copyOfState(), ...others] = folders.filter(hasState).reverse().map(copyIn).reverse();
  for (const other of others) {
    using from = other;
    union.write(() => copyState(from, union));
  }
  return union;
}

function copyIn(folder: string): State {
  try {
    return copyOfState(folder);
  } catch (error) {
    throw explained(error, { file: join(folder, STATE_FILE) });
  }
}

function erase(folder: string): void {
  if (isReadOnly(folder)) throw new Failure(`cannot erase ${join(folder, STATE_FILE)}; ${LOCKED_REMEDY}`);
  if (isReadOnly(join(folder, STATE_FILE))) {
    removeStateFiles(folder);
    return;
  }
  using state = openState(folder, DURABLE);
  state.compact();
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
