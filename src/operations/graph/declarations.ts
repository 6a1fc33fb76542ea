// The declarations of the operations that follow the graph from named symbols.

import { DEPTH, FILE, LIMIT, SYMBOL } from "../common-parameters.ts";
import { defineOperation } from "../operation.ts";

export const callers = defineOperation({
  name: "callers",
  summary: "List what calls a symbol",
  description: "What calls a symbol, with lines and anchors (? = unproven), and any unresolved calls of its name.",
  parameters: { symbol: SYMBOL, file: FILE, limit: LIMIT },
  run: async (values, workspace) => (await import("./answers.ts")).answerCallers(workspace, values),
});

export const callees = defineOperation({
  name: "callees",
  summary: "List what a symbol calls",
  description: "What a symbol calls within the project, in call order, with lines and anchors (? = unproven).",
  parameters: { symbol: SYMBOL, file: FILE, limit: LIMIT },
  run: async (values, workspace) => (await import("./answers.ts")).answerCallees(workspace, values),
});

export const references = defineOperation({
  name: "references",
  summary: "List each use of a symbol with its provider, confidence and evidence",
  description: "Each use of a symbol, through import aliases too, with its provider, confidence and evidence.",
  parameters: { symbol: SYMBOL, file: FILE, limit: LIMIT },
  run: async (values, workspace) => (await import("./answers.ts")).answerReferences(workspace, values),
});

export const impact = defineOperation({
  name: "impact",
  summary: "Show what changing a symbol would affect, and what to run",
  description: "What changing a symbol or file would affect: routes, dependents with reasons, tests and what to run.",
  parameters: { symbol: SYMBOL, file: FILE, depth: DEPTH, limit: LIMIT },
  run: async (values, workspace) => (await import("./answers.ts")).answerImpact(workspace, values),
});

export const path = defineOperation({
  name: "path",
  summary: "Find up to three directed paths from one symbol to another",
  description: "Up to three directed paths from one symbol to another, best proven first, with an anchor for each hop.",
  parameters: {
    from: SYMBOL,
    to: SYMBOL,
    fromFile: { ...FILE, description: "The file or folder that holds FROM" },
    toFile: { ...FILE, description: "The file or folder that holds TO" },
    mode: {
      type: "choice",
      choices: ["execution", "dependency"],
      default: "execution",
      description: "Follow what can run, or imports and supertypes too",
    },
    maxHops: { type: "integer", min: 1, max: 20, default: 8, description: "The longest path to look for" },
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerPath(workspace, values),
});
