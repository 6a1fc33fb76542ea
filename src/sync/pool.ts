// Spreads jobs over parse workers. A job that traps or hangs costs its own file and one worker.

import { availableParallelism } from "node:os";
import { type Batch, type Job, type Outcome, type Reply, skipped } from "./protocol.ts";
import { WORKER_URL } from "./worker-url.ts";

const MAX_WORKERS = 8;
/** A worker takes as long to start as to parse this much. */
const BYTES_PER_WORKER = 300_000;
const BATCH_BYTES = 150_000;
const BATCH_JOBS = 48;
/** A second batch waits in each worker, so that it never idles while the store is written. */
const BATCHES_IN_FLIGHT = 2;
/** Some grammars leak, and WebAssembly memory never shrinks. */
const JOBS_PER_WORKER = 10_000;
/** For a parser that does not even reach its own time limit. */
const HANG_LIMIT_MS = 20_000;
/** The next edit is likely to come soon, and finds the grammar loaded. */
const KEEP_WARM_MS = 20_000;

let warm: { readonly worker: Worker; readonly timer: Timer } | undefined;

export async function runJobs({ jobs, ...context }: Batch, accept: (outcome: Outcome) => void): Promise<void> {
  const queue = batchesOf(jobs);
  const bytes = jobs.reduce((sum, job) => sum + job.size, 0);
  const count = Math.min(availableParallelism(), MAX_WORKERS, queue.length, 1 + Math.floor(bytes / BYTES_PER_WORKER));
  const keepsWarm = count === 1;
  const lanes = Array.from({ length: count }, async () => {
    try {
      while (queue.length > 0) await drain(context, queue, accept, keepsWarm);
    } finally {
      queue.length = 0;
    }
  });
  // No worker may still be writing when a failure rolls the transaction back.
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === "rejected") throw lane.reason;
}

/** Smallest first, since the queue is taken from its end and a big file must not come last. */
function batchesOf(jobs: readonly Job[]): Job[][] {
  const batches: Job[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const job of jobs.toSorted((a, b) => a.size - b.size)) {
    if (bytes + job.size > BATCH_BYTES || batches.at(-1)?.length === BATCH_JOBS) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(job);
    bytes += job.size;
  }
  return batches;
}

/** Feeds one worker until the queue is empty or the worker has to be replaced. */
async function drain(
  context: Omit<Batch, "jobs">,
  queue: Job[][],
  accept: (outcome: Outcome) => void,
  keepsWarm: boolean,
): Promise<void> {
  const worker = takeWorker();
  const nextReply = repliesOf(worker);
  const inFlight: Job[][] = [];
  let sent = 0;
  const send = (limit: number): void => {
    while (inFlight.length < limit && sent < JOBS_PER_WORKER && queue.length > 0) {
      const jobs = queue.pop() as Job[];
      inFlight.push(jobs);
      sent += jobs.length;
      worker.postMessage({ ...context, jobs });
    }
  };
  let isReusable = false;
  try {
    for (send(1); inFlight.length > 0; ) {
      const reply = await nextReply();
      const jobs = inFlight.shift() as Job[];
      if (reply.fault === undefined) send(BATCHES_IN_FLIGHT);
      for (const outcome of reply.outcomes) accept(outcome);
      if (reply.fault === undefined) continue;
      const [culprit, ...rest] = jobs.slice(reply.outcomes.length) as [Job, ...Job[]];
      // A worker that died does not say at which job, so each is tried alone.
      if ("isSilent" in reply && rest.length > 0) queue.push([culprit]);
      else accept(skipped(culprit, `the parser failed: ${reply.fault}`));
      queue.push(...inFlight, ...rest.map((job) => [job]));
      return;
    }
    isReusable = keepsWarm && sent < JOBS_PER_WORKER;
  } finally {
    if (isReusable) keepWarm(worker);
    else worker.terminate();
  }
}

function repliesOf(worker: Worker): () => Promise<Reply | (Reply & { isSilent: true })> {
  const arrived: Reply[] = [];
  let wake = (): void => {};
  const arrive = (reply: Reply): void => {
    arrived.push(reply);
    wake();
  };
  const silence = (fault: string): Reply & { isSilent: true } => ({ outcomes: [], fault, isSilent: true });
  worker.onmessage = ({ data }: MessageEvent<Reply>): void => arrive(data);
  worker.onerror = (event: ErrorEvent): void => arrive(silence(event.message));
  return async () => {
    const timer = setTimeout(() => arrive(silence("it hung")), HANG_LIMIT_MS);
    if (arrived.length === 0) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    clearTimeout(timer);
    return arrived.shift() as Reply;
  };
}

function takeWorker(): Worker {
  clearTimeout(warm?.timer);
  const worker = warm?.worker ?? new Worker(WORKER_URL);
  warm = undefined;
  worker.ref();
  return worker;
}

function keepWarm(worker: Worker): void {
  if (warm) {
    worker.terminate();
    return;
  }
  worker.onmessage = null;
  worker.unref();
  const timer = setTimeout(() => takeWorker().terminate(), KEEP_WARM_MS).unref();
  warm = { worker, timer };
}
