// A worker that resolves its share of a first build.

import { Linker } from "./resolver.ts";
import { shelfOf } from "./snapshot.ts";
import { claim, type LinkReply, type LinkTask } from "./task.ts";

declare const self: Worker;

self.onmessage = ({ data: task }: MessageEvent<LinkTask>): void => {
  const linker = new Linker(task.root, shelfOf(task.snapshot));
  for (let step = 0; step < task.chunks.length; step++) {
    // Backwards, to meet the thread that is coming the other way.
    const chunk = (task.first - step + task.chunks.length) % task.chunks.length;
    if (!claim(task.claims, chunk)) continue;
    const reply: LinkReply = { chunk, linked: linker.link(task.chunks[chunk] as string[]) };
    self.postMessage(reply, [reply.linked.edges.buffer as ArrayBuffer]);
  }
};
