// Every operation by its short name. A command loads only its own.

import type { Operation } from "./operation.ts";

export const OPERATIONS: Readonly<Record<string, () => Promise<Operation>>> = {
  context: async () => (await import("./context.ts")).context,
};
