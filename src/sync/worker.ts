// A parse worker: takes batches of jobs, one after another.

import { runJob } from "./job.ts";
import { type Batch, type Outcome, type Reply, STARTED } from "./protocol.ts";

declare const self: Worker;

let previous = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Batch>): void => {
  previous = previous.then(async () => self.postMessage(await runBatch(data)));
};
self.postMessage(STARTED);

async function runBatch({ root, jobs, preludes }: Batch): Promise<Reply> {
  const outcomes: Outcome[] = [];
  const known = new Set(preludes);
  try {
    for (const job of jobs) outcomes.push(await runJob(root, job, known));
    return { outcomes };
  } catch (error) {
    return { outcomes, fault: error instanceof Error ? error.message : String(error) };
  }
}
