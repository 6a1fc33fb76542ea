// The life of a parse worker that is a process.

import { serveBatches } from "./batches.ts";

/** A thread of its own ends the process with its parent, even while a grammar is stuck. */
const WATCHDOG = `setInterval(() => {
  try { if (process.ppid === ${process.ppid} && process.kill(${process.ppid}, 0)) return; } catch {}
  process.kill(process.pid, "SIGKILL");
}, 1000);`;

export function serveParent(): Promise<void> {
  new Worker(URL.createObjectURL(new Blob([WATCHDOG])), { smol: true });
  process.on(
    "message",
    serveBatches((message) => new Promise((resolve) => process.send?.(message, resolve))),
  );
  return new Promise((resolve) => process.once("disconnect", resolve));
}
