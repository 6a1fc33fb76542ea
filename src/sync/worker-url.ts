// Where the parse worker's entry is. In the binary, shared modules such as this one lie at the top of the embedded
// folder, and each entry point keeps its path under `src/`.

import { join } from "node:path";

export const WORKER_URL: string = join(import.meta.dir, Bun.isStandaloneExecutable ? "sync/worker.js" : "worker.ts");
