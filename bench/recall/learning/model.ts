// Fits a whole ranking model to examples.

import { At, SIGNALS, type Signal } from "../../../src/model/signals.ts";
import type { RankingModel } from "../../../src/select/rank/model.ts";
import type { Example } from "./examples.ts";
import { fitLinear } from "./linear.ts";
import { fitTrees } from "./trees.ts";

/** Known before the graph is read. */
const OWN: readonly Signal[] = [
  ...SIGNALS.slice(0, At.near).filter((signal) => signal !== "nested"),
  "flowText",
  "flowName",
  "flowSize",
  "flowData",
  "requestData",
];
/** These follow from the first order, and would only repeat it in a sum. */
const FOR_TREES_ONLY: readonly Signal[] = ["behind", "place", "isFlow", "isRequest", "hasTerms", "queryLength"];
/** The trees must not undo what is set for look-ups, traces and settings. */
const NOT_FOR_TREES: readonly Signal[] = ["exact", "cited", "citedFile", "fault", "setting", "test", "aside"];

export function fitFirst(examples: readonly Example[]): RankingModel["first"] {
  return fitLinear(examples, OWN);
}

/** The examples' signals depend on the first order with which they were made, so that one stays. */
export function fitRest(examples: readonly Example[], base: RankingModel): RankingModel {
  const linear = fitLinear(
    examples,
    SIGNALS.filter((signal) => !FOR_TREES_ONLY.includes(signal)),
  );
  const trees = fitTrees(
    examples,
    linear,
    SIGNALS.filter((signal) => !NOT_FOR_TREES.includes(signal)),
  );
  return { ...base, linear, trees };
}
