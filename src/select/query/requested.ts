// Reads the request that a question holds: a path, a URL or a curl command, with its method if it has one.

import { ANY_METHOD } from "../../model/marks.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "WS", ANY_METHOD];

export interface Requested {
  readonly method: string | undefined;
  readonly path: string;
}

export function requestIn(question: string): Requested | undefined {
  if (!question.includes("/")) return undefined;
  const command = question.replace(/\s*\\\r?\n\s*/g, " ").trim();
  const curl = command.search(/\bcurl\s/);
  // A report that mentions a URL in passing is not about its route.
  if (curl >= 0 && curl <= MAX_LEAD) return curlRequest(command.slice(curl));
  if (command.length > MAX_QUESTION || command.includes("\n")) return undefined;
  const [, verb, written] = IN_PROSE.exec(command) ?? [];
  return written === undefined ? undefined : { method: verb?.toUpperCase(), path: written.replace(/[.,;:!?)]+$/, "") };
}

const MAX_QUESTION = 300;
const MAX_LEAD = 80;
const HOST = String.raw`(?:https?://[^\s/]+|localhost(?::\d+)?|[\w.-]+:\d+|\$\{?\w+\}?)`;
const IN_PROSE = new RegExp(
  `(?:^|[\\s"'\`(])(?:(${METHODS.join("|")})(?: requests?)?(?: to| on| for)? [\`"']?)?${HOST}?(/[^\\s"'\`]*)`,
  "i",
);
const WHOLE_URL = new RegExp(`^(?:${HOST}|[\\w-]+(?:\\.[\\w-]+)+)(/\\S*)$`);
const WORD = /'([^']*)'|"((?:[^"\\]|\\.)*)"|[^\s`]+/g;
const SENDS_BODY = /^(?:-d|-F|--data|--form|--json)/;
/** Options whose value may look like a URL. */
const TAKES_VALUE = /^(?:-[deFHox]|--(?:data[\w-]*|form|header|json|output|proxy|referer))$/;

function curlRequest(command: string): Requested | undefined {
  const words = Array.from(command.matchAll(WORD), ([whole, single, double]) => single ?? double ?? whole);
  const path = words
    .map((word, at) => (TAKES_VALUE.test(words[at - 1] ?? "") ? undefined : WHOLE_URL.exec(word)?.[1]))
    .find(Boolean);
  const given = /\s(?:-[a-zA-Z]*X|--request)[\s=]*["']?([A-Za-z]+)/.exec(command)?.[1]?.toUpperCase();
  const hasBody = words.some((word) => SENDS_BODY.test(word)) && !words.some((word) => /^(?:-G|--get)$/.test(word));
  return path === undefined ? undefined : { method: given ?? (hasBody ? "POST" : "GET"), path };
}
