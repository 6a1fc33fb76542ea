// Starts parse workers. Threads share their compiled grammars, but take the engine's options from their process, and
// one that loops inside WebAssembly keeps a core busy until the program ends. So only a command that was started for
// indexing uses threads.

import { statSync } from "node:fs";
import { parse } from "node:path";
import { RUNTIME, wasmModule } from "../parse/wasm-modules.ts";
import { ownWords } from "../project/program.ts";
import { stampOf } from "../scan/scan.ts";
import { INDEXING_ENVIRONMENT, IS_TUNED } from "./engine.ts";
import type { Batch, Reply, STARTED } from "./protocol.ts";
import { WORKER_URL } from "./worker-url.ts";

export interface Listener {
  onMessage(message: Reply | typeof STARTED): void;
  onLoss(cause: string): void;
}

export interface WorkerHandle {
  postMessage(batch: Batch): void;
  terminate(): void;
  /** Whether it keeps the program alive. */
  ref(): void;
  unref(): void;
}

export type Launch = (listener: Listener) => WorkerHandle;

/** When the program is upgraded under a server, the file is no longer the code that made the index. */
const PROGRAM_STAMP = programStamp();

export const launchForCommand: Launch = IS_TUNED || !Bun.isStandaloneExecutable ? launchThread : launchProcess;

export function launchThread({ onMessage, onLoss }: Listener, url = WORKER_URL): WorkerHandle {
  const worker = new Worker(url);
  worker.onmessage = ({ data }: MessageEvent): void => onMessage(data);
  worker.onerror = (event: ErrorEvent): void => onLoss(event.message);
  worker.addEventListener("close", () => onLoss("it exited"));
  return {
    postMessage(batch): void {
      const grammar = batch.jobs[0]?.grammar;
      const modules = new Map((grammar ? [RUNTIME, grammar] : []).map((path) => [path, wasmModule(path)]));
      worker.postMessage({ ...batch, modules } satisfies Batch);
    },
    terminate: () => worker.terminate(),
    ref: () => worker.ref(),
    unref: () => worker.unref(),
  };
}

export function launchProcess(listener: Listener, command?: string[]): WorkerHandle {
  if (programStamp() !== PROGRAM_STAMP) return launchThread(listener);
  const child = Bun.spawn(command ?? [...ownWords(), "serve"], {
    cwd: parse(process.execPath).root,
    env: { ...process.env, ...INDEXING_ENVIRONMENT },
    stdio: ["ignore", "ignore", "ignore"],
    windowsHide: true,
    ipc: listener.onMessage,
    onExit: (_, status, signal) => listener.onLoss(`it ended with ${signal ?? `status ${status}`}`),
  });
  return {
    postMessage(batch): void {
      try {
        child.send(batch);
      } catch {
        // It has ended, which is reported by itself.
      }
    },
    terminate: () => child.kill("SIGKILL"),
    ref: () => child.ref(),
    unref: () => child.unref(),
  };
}

function programStamp(): string | undefined {
  const stats = statSync(process.execPath, { throwIfNoEntry: false });
  return stats && stampOf(stats);
}
