// The declaration of `map`: a question in, a picture and its legend out.

import { context } from "../context/declaration.ts";
import { defineOperation } from "../operation.ts";

export const DEFAULT_NODES = 48;

export const map = defineOperation({
  name: "map",
  summary: "Draw the part of the code that a question is about",
  description:
    "Draws how the code for a question connects, as a PNG with a legend of path:start-end anchors (? = unproven). " +
    'Ask for "architecture" to see the modules.',
  parameters: {
    query: context.parameters.query,
    maxNodes: { type: "integer", min: 1, max: 96, default: DEFAULT_NODES, description: "The most symbols to draw" },
    format: {
      type: "choice",
      choices: ["image", "mermaid"],
      default: "image",
      description: "Write a PNG and an SVG, or print Mermaid",
    },
    out: {
      type: "string",
      commandOnly: true,
      description: "The folder to write to (default: artifacts/ in the data folder)",
    },
  },
  draws: ({ format }) => format === "image",
  run: async (values, workspace) => (await import("./answer.ts")).answerMap(workspace, values),
});
