// Picks an intent from the wording of a query.

import type { Intent } from "../evidence.ts";

/** The intent, and the query without the words that only asked for it. */
export function routeIntent(query: string): { readonly intent: Intent; readonly subject: string } {
  const text = query.trim();
  // A report or a trace uses all these words in passing.
  if (text.length > MAX_QUESTION || text.includes("\n")) return { intent: "locate", subject: query };
  for (const [intent, pattern] of REQUESTS) {
    if (pattern.test(text)) return { intent, subject: text.replace(pattern, " ") };
  }
  if (LINE_ONLY.test(text)) return { intent: "inspect", subject: query };
  return { intent: FLOW.test(text) && !/^where\b/i.test(text) ? "flow" : "locate", subject: query };
}

const MAX_QUESTION = 300;
const PROJECT =
  "(?:(?:the|this|our) )?(?:repo(?:sitory)?|project|code ?base|code|app(?:lication)?|library|system|monorepo)";
const OF_PROJECT = `(?:(?: of| for| in)? ${PROJECT})?\\W*$`;
const ASKING =
  "^(?:(?:please|what|which|where|is|are|s|give|show|me|explain|describe|list|an?|the|high|level|overall)\\W+)*";

const REQUESTS: readonly (readonly [Intent, RegExp])[] = [
  [
    "resume",
    /^(?:resume|continue)(?: (?:my|our|the))?(?: (?:work|task|session))?\W*$|\bwhere (?:was i|were we)\b|\b(?:i|we) (?:left|leave) off\b|\bwhat (?:was i|were we) (?:doing|working on)/i,
  ],
  [
    "overview",
    new RegExp(
      `^how (?:is|does) ${PROJECT} (?:organi[sz]ed|structured|laid out|architected|work|fit together)\\W*$|` +
        `^what (?:does|is) ${PROJECT}(?: do| about)?\\W*$|^(?:explain|describe|summari[sz]e) ${PROJECT}\\W*$|` +
        `${ASKING}(?:${PROJECT}(?:'s)? )?(?:(?:overview|architecture|structure|layout|tour|entry ?points|(?:main|key|major) (?:modules|components|packages|parts))(?:,? and | of (?:the |its )?| )?)+${OF_PROJECT}|` +
        "^.{0,6}(?:项目|仓库|代码)的?(?:整体)?(?:结构|架构).{0,8}$",
      "i",
    ),
  ],
  [
    "change",
    /^(?:what|which \w+)(?: did i| have i| have we| has| have|'s)? (?:just )?(?:changed?|modified|edited)(?: so far| recently)?\W*$|\b(?:my|uncommitted|unstaged) (?:current |local )?(?:changes|diff|edits)\b|^(?:(?:current|local|staged|work(?:ing)? ?tree) )?(?:changes|diff)\W*$|\b(?:what|which) tests (?:should i |do i need to |to )?(?:run|cover)\b|\b(?:impact of|blast radius(?: of)?)(?: (?:changing|renaming|removing|deleting))?|\bwhat (?:\w+ ){0,2}(?:breaks?|affected)(?: if| when| by)(?: (?:i|we) \w+)?|^(?:who|what) (?:calls|uses|depends on)\b|^(?:find |list |show )?(?:all |the )?(?:callers|dependents|usages) of\b/i,
  ],
  [
    "inspect",
    /^(?:inspect\b(?= )|(?:show|read|print|open)(?: me)?(?: the)? (?:source(?: code)?|code|body|implementation|definition) (?:of|for|that)\b|show me\b(?! (?:how|where)))/i,
  ],
];

const LINE_ONLY = /^\S+\.\w+(?::\d+(?:[-:]\d+)?|#L\d+)$/;
const FLOW =
  /\bhow (?:does|do|is|are|did)\b|\bwhat happens\b|\bflows?\b|^trace\b|\bwalk (?:me )?through\b|\bcall (?:chain|path|graph)\b|\b(?:path|steps) from\b|\bends? up\b|\blife ?cycle of\b|流程|调用链|如何|怎么/i;
