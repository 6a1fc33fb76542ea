// A worker that resolves its share of a first build.

import { RowResolver } from "./resolver.ts";
import { indexOfSnapshot } from "./snapshot.ts";
import { claim, type ResolutionReply, type ResolutionTask } from "./task.ts";

declare const self: Worker;

self.onmessage = ({ data: task }: MessageEvent<ResolutionTask>): void => {
  const resolver = new RowResolver(task.root, indexOfSnapshot(task.snapshot));
  for (let step = 0; step < task.chunks.length; step++) {
    // Backwards, to meet the thread that is coming the other way.
    const chunk = (task.first - step + task.chunks.length) % task.chunks.length;
    if (!claim(task.claims, chunk)) continue;
    const reply: ResolutionReply = { chunk, rows: resolver.resolve(task.chunks[chunk] as string[]) };
    self.postMessage(reply, [reply.rows.edges.buffer as ArrayBuffer]);
  }
};
