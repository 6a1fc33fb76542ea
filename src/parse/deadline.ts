// The time limit of one file's parse.

import { Failure } from "../model/errors.ts";

const LIMIT_MS = 10_000;
/**
 * A process that has had less CPU time than this was stopped, asleep or starved, which says nothing of the file.
 * It is well below the limit, so that a file that never ends is given up in time on a busy machine too.
 */
const MIN_WORK_MS = 2500;

export class ParseTimeout extends Failure {
  constructor() {
    super(`parsing took over ${LIMIT_MS / 1000} s`);
  }
}

/** Starts the clock, and returns the function that tells whether the time is up. */
export function startDeadline(): () => boolean {
  const due = performance.now() + LIMIT_MS;
  const workBefore = workMs();
  return () => performance.now() > due && workMs() - workBefore > MIN_WORK_MS;
}

function workMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
