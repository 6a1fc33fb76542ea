// The wordings that ask for each intent. A test reads every example, so a row shows what it is for.

import type { Intent } from "../evidence.ts";

export type Wording = readonly [example: string, pattern: string];

const { raw } = String;
const PROJECT =
  "(?:(?:the|this|our) )?(?:repo(?:sitory)?|project|code ?base|code|app(?:lication)?|library|system|monorepo)";
/** The end of a question, with or without punctuation. */
const END = raw`\W*$`;
const OPENING = raw`^(?:(?:please|what|which|where|is|are|s|give|show|me|explain|describe|list|an?|the|high|level|overall)\W+)*`;
const OUTLINE =
  "(?:overview|architecture|structure|layout|tour|entry ?points|(?:main|key|major) (?:modules|components|packages|parts))";

/** Words that only ask, and are no part of the subject. The first intent with a match wins. */
export const REQUESTS: readonly (readonly [Intent, readonly Wording[]])[] = [
  [
    "resume",
    [
      ["continue my work", `^(?:resume|continue)(?: (?:my|our|the))?(?: (?:work|task|session))?${END}`],
      ["where was I?", raw`\bwhere (?:was i|were we)\b`],
      ["pick up where we left off", raw`\b(?:i|we) (?:left|leave) off\b`],
      ["what was I working on", raw`\bwhat (?:was i|were we) (?:doing|working on)`],
    ],
  ],
  [
    "overview",
    [
      [
        "how is this repository organised?",
        `^how (?:is|does) ${PROJECT} (?:organi[sz]ed|structured|laid out|architected|work|fit together)${END}`,
      ],
      ["what does this project do", `^what (?:does|is) ${PROJECT}(?: do| about)?${END}`],
      ["explain the codebase", `^(?:explain|describe|summari[sz]e) ${PROJECT}${END}`],
      [
        "give me an overview of the architecture of this project",
        `${OPENING}(?:${PROJECT}(?:'s)? )?(?:${OUTLINE}(?:,? and | of (?:the |its )?| )?)+(?:(?: of| for| in)? ${PROJECT})?${END}`,
      ],
      ["这个项目的整体架构是什么", "^.{0,6}(?:项目|仓库|代码)的?(?:整体)?(?:结构|架构).{0,8}$"],
    ],
  ],
  [
    "change",
    [
      [
        "which files did I just change?",
        raw`^(?:what|which \w+)(?: did i| have i| have we| has| have|'s)? (?:just )?(?:changed?|modified|edited)(?: so far| recently)?${END}`,
      ],
      ["review my local changes", raw`\b(?:my|uncommitted|unstaged) (?:current |local )?(?:changes|diff|edits)\b`],
      ["staged diff", `^(?:(?:current|local|staged|work(?:ing)? ?tree) )?(?:changes|diff)${END}`],
      ["which tests should I run", raw`\b(?:what|which) tests (?:should i |do i need to |to )?(?:run|cover)\b`],
      [
        "impact of renaming save",
        raw`\b(?:impact of|blast radius(?: of)?)(?: (?:changing|renaming|removing|deleting))?`,
      ],
      [
        "what breaks if I rename save",
        raw`\bwhat (?:\w+ ){0,2}(?:breaks?|affected)(?: if| when| by)(?: (?:i|we) \w+)?`,
      ],
      ["who calls save", raw`^(?:who|what) (?:calls|uses|depends on)\b`],
      ["which files import zod", raw`^(?:who|what|(?:which|what) (?:files|modules)) (?:imports?|requires?|uses?)\b`],
      ["list all callers of save", raw`^(?:find |list |show )?(?:all |the )?(?:callers|dependents|usages) of\b`],
    ],
  ],
  [
    "inspect",
    [
      ["inspect save", raw`^inspect\b(?= )`],
      [
        "print the source of save",
        raw`^(?:show|read|print|open)(?: me)?(?: the)? (?:source(?: code)?|code|body|implementation|definition) (?:of|for|that)\b`,
      ],
      ["show me save", raw`^show me\b(?! (?:how|where))`],
    ],
  ],
];

/** Words that ask for a flow. They stay in the subject. */
export const FLOWS: readonly Wording[] = [
  ["how does a request reach the database", raw`\bhow (?:does|do|is|are|did)\b`],
  ["what happens on login", raw`\bwhat happens\b`],
  ["the checkout flow", raw`\bflows?\b`],
  ["A payment fails. Trace it.", raw`(?:^|[.?:] )(?:trace|follow)\b`],
  ["login: from the form to the session", raw`(?:^|: )from\b.+\bto\b`],
  ["what triggers a rebuild", raw`\bwhat (?:causes|triggers|drives)\b`],
  ["walk me through an upload", raw`\bwalk (?:me )?through\b`],
  ["call chain of a refund", raw`\bcall (?:chain|path|graph)\b`],
  ["the steps from a click to the write", raw`\b(?:path|steps) from\b`],
  ["a message ends up in the queue", raw`\bends? up\b`],
  ["life cycle of a session", raw`\blife ?cycle of\b`],
  ["订单如何保存", "流程|调用链|如何|怎么"],
];

/** Words that ask for a change to the product. */
export const CHANGE_REQUESTS: readonly Wording[] = [
  [
    "Orders lack a note. Add one.",
    raw`(?:^|[.:] )(?:please )?(?:add|allow|let|support|make|implement|introduce|enable|store|record|track|include|expose|offer|provide)\b`,
  ],
  ["I'd like a dark theme", raw`\b(?:i|we)(?:'d like| would like| want| need)\b`],
  ["admins should be able to export", raw`\bshould (?:be able|optionally|also|show|have|get)\b`],
];
