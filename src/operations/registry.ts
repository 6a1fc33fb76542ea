// Every operation by its short name. A command loads only its own.

import type { Operation } from "./operation.ts";

export const OPERATIONS: Readonly<Record<string, () => Promise<Operation>>> = {
  context: async () => (await import("./context.ts")).context,
  brief: async () => (await import("./brief.ts")).brief,
  explore: async () => (await import("./brief.ts")).explore,
  map: async () => (await import("./map.ts")).map,
  changes: async () => (await import("./changes.ts")).changes,
  search: async () => (await import("./lookups.ts")).search,
  chunk: async () => (await import("./lookups.ts")).chunk,
  node: async () => (await import("./lookups.ts")).node,
  files: async () => (await import("./lookups.ts")).files,
  callers: async () => (await import("./graph.ts")).callers,
  callees: async () => (await import("./graph.ts")).callees,
  references: async () => (await import("./graph.ts")).references,
  impact: async () => (await import("./graph.ts")).impact,
  path: async () => (await import("./graph.ts")).path,
  status: async () => (await import("./status.ts")).status,
  index: async () => (await import("./index-project.ts")).index,
};
