// Picks an intent from the wording of a query.

import type { Intent } from "../evidence.ts";
import { CHANGE_REQUESTS, FLOWS, REQUESTS, type Wording } from "./wordings.ts";

/** The intent, and the query without the words that only asked for it. */
export function routeIntent(query: string): { readonly intent: Intent; readonly subject: string } {
  const text = query.trim();
  // A report or a trace uses all these words in passing.
  if (text.length > MAX_QUESTION || text.includes("\n")) return { intent: "locate", subject: query };
  for (const [intent, pattern] of REQUEST_PATTERNS) {
    if (pattern.test(text)) return { intent, subject: text.replace(pattern, " ") };
  }
  if (LINE_ONLY.test(text)) return { intent: "inspect", subject: query };
  return { intent: FLOW.test(text) && !/^where\b/i.test(text) ? "flow" : "locate", subject: query };
}

export function asksForChange(query: string): boolean {
  return CHANGE_REQUEST.test(query.slice(0, MAX_QUESTION));
}

const MAX_QUESTION = 300;
const REQUEST_PATTERNS = REQUESTS.map(([intent, wordings]) => [intent, anyOf(wordings)] as const);
const FLOW = anyOf(FLOWS);
const CHANGE_REQUEST = anyOf(CHANGE_REQUESTS);
/** `src/orders.ts:12`, `a.ts:3-9` or `a.ts#L3`. */
const LINE_ONLY = /^\S+\.\w+(?::\d+(?:[-:]\d+)?|#L\d+)$/;

function anyOf(wordings: readonly Wording[]): RegExp {
  return new RegExp(wordings.map(([, pattern]) => pattern).join("|"), "i");
}
