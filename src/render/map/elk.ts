// Runs ELK's layered algorithm on this thread.

import ELK, { type ElkNode } from "elkjs/lib/elk-api.js";

let engine: InstanceType<typeof ELK> | undefined;

export function runElk(graph: ElkNode): Promise<ElkNode> {
  engine ??= new ELK({ algorithms: ["layered"], workerFactory: startWorker });
  return engine.layout(graph);
}

/** The file takes any global `self` for a sign that it runs in a web worker, and then exports nothing. */
function startWorker(): Worker {
  const scope = globalThis as { self?: unknown };
  const { self } = scope;
  scope.self = undefined;
  try {
    return new (require("elkjs/lib/elk-worker.min.js").Worker)();
  } finally {
    scope.self = self;
  }
}
