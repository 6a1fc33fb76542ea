// The entry point of a parse worker that is a thread.

import { serveBatches } from "./batches.ts";
import type { Batch } from "./protocol.ts";

declare const self: Worker;

const take = serveBatches((message) => self.postMessage(message));
self.onmessage = ({ data }: MessageEvent<Batch>): void => take(data);
