// The declaration of `context`: a question in, a packet of anchors and relations out.

import { QUESTION, SOURCE_PARAMETERS } from "../common-parameters.ts";
import { defineOperation } from "../operation.ts";

export const context = defineOperation({
  name: "context",
  summary: "Answer a question about the code with exact anchors and how they connect",
  description:
    "Use before grep or reading files. Finds code from a question, name, error or stack trace; returns " +
    "path:start-end anchors, best first, with call chains (? = unproven), or a change's dependents and tests.",
  parameters: {
    query: QUESTION,
    tokenBudget: {
      type: "integer",
      min: 128,
      max: 2000,
      default: 600,
      description: "The most tokens to answer in",
      hint: "More adds source",
    },
    intent: {
      type: "choice",
      choices: ["auto", "resume", "locate", "flow", "change", "inspect"],
      default: "auto",
      description: "The kind of answer",
    },
    representation: {
      type: "choice",
      choices: ["text", "map"],
      default: "text",
      description: "With map, a picture follows the packet",
    },
    delivery: {
      type: "choice",
      choices: ["delta", "full"],
      default: "delta",
      description: "Leave out what the session has been sent, or send all and start over",
    },
    ...SOURCE_PARAMETERS,
    cursor: {
      type: "string",
      maxBytes: 64,
      description: "Continue from a packet's next= value",
      hint: "A packet's next=",
    },
  },
  countsFooter: true,
  draws: ({ representation }) => representation === "map",
  async run(values, workspace) {
    const answer = await (await import("./answer.ts")).answerContext(workspace, values);
    if (values.representation === "text") return answer;
    return (await import("../map/answer.ts")).appendMap(answer, workspace, values);
  },
});
