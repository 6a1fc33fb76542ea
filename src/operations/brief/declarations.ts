// The declarations of `brief`, for starting or resuming a task, and `explore`, for reading further.

import { PACKET_BUDGET, QUERY, SOURCE_PARAMETERS, TERMS } from "../common-parameters.ts";
import { defineOperation } from "../operation.ts";

export const brief = defineOperation({
  name: "brief",
  summary: "Start a task: where the work stands, and the code that it concerns",
  description: "Starts or resumes a task: where the work stands, then the best anchors for it.",
  parameters: {
    query: { ...QUERY, description: "The task" },
    terms: TERMS,
    tokenBudget: PACKET_BUDGET,
    detail: {
      type: "choice",
      choices: ["compact", "source"],
      description: "Anchors alone, or fewer of them with source (default: source with terms, else compact)",
    },
    ...SOURCE_PARAMETERS,
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerBrief(workspace, values),
});

export const explore = defineOperation({
  name: "explore",
  summary: "Read the source that answers a question, with the calls that connect it",
  description: "Numbered source of the best matches for a question or name, with the call paths around them.",
  parameters: {
    query: QUERY,
    terms: TERMS,
    maxFiles: { type: "integer", min: 1, max: 20, default: 6, description: "The most files to show source from" },
    tokenBudget: { type: "integer", min: 256, max: 8000, default: 2500, description: "The most tokens to answer in" },
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerExplore(workspace, values),
});
