// Splits a shell command line far enough to tell whose exit status it ends with. Nothing is expanded.

export interface Step {
  /** Unquoted, without redirections. */
  readonly words: readonly string[];
  /** Its words, each as written where quotes decide what it expands to, and then what its input is taken from. */
  readonly spelling: readonly string[];
  /** The inside of `( ... )`. */
  readonly group?: readonly Step[];
  /** Files that its output is sent to. */
  readonly outputs: readonly string[];
  /** What follows it. A line break and the end are `;`. */
  readonly next: Operator;
}

export type Operator = ";" | "&&" | "||" | "|" | "&";

export function parseShell(line: string): Step[] {
  const levels: Step[][] = [[]];
  let step: { words: string[]; spelling: string[]; outputs: string[]; group?: Step[] } = emptyStep();
  let redirection = "";
  const documents: { end: string; spelling: string[] }[] = [];
  const finish = (operator: Operator): void => {
    if (step.words.length > 0 || step.group) levels.at(-1)?.push({ ...step, next: operator });
    step = emptyStep();
  };
  const close = (): void => {
    finish(";");
    if (levels.length > 1) step.group = levels.pop();
  };

  for (let at = 0; at < line.length; ) {
    TOKEN.lastIndex = at;
    const { blank, redirect, operator, word = "" } = TOKEN.exec(line)?.groups ?? {};
    at += (blank ?? redirect ?? operator ?? word).length || 1;
    if (redirect) redirection = redirect;
    else if (operator === "\n") {
      finish(";");
      for (const { end, spelling } of documents.splice(0)) {
        const start = at;
        at = afterDocument(line, start, end);
        spelling.push(line.slice(start, at));
      }
    } else if (operator === "(") {
      finish(";");
      if (levels.length > MAX_DEPTH) return [];
      levels.push([]);
    } else if (operator === ")") close();
    else if (operator) finish(operator === "|&" ? "|" : (operator as Operator));
    else if (word) {
      if (!redirection.includes(">")) step.spelling.push(redirection + (EXPANDS.test(word) ? word : unquote(word)));
      if (!redirection) step.words.push(unquote(word));
      else if (/^<<-?$/.test(redirection)) documents.push({ end: unquote(word), spelling: step.spelling });
      else if (/^1?>>?$/.test(redirection)) step.outputs.push(unquote(word));
      redirection = "";
    }
  }
  while (levels.length > 1) close();
  finish(";");
  return levels[0] ?? [];
}

function emptyStep(): { words: string[]; spelling: string[]; outputs: string[] } {
  return { words: [], spelling: [], outputs: [] };
}

const EXPANDS = /[$`*?~{[<]/;
const MAX_DEPTH = 16;
const SUBSTITUTION = String.raw`\$\((?:[^()]|\([^()]*\))*\)`;
const QUOTED = String.raw`'[^']*'?|"(?:[^"\\]|\\[^])*"?`;
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t\r]+|\\\r?\n|#.*)`,
    String.raw`(?<redirect>&>>?|\d?(?:<<<|<<-?|[<>]&|>[>|]?|<))`,
    String.raw`(?<operator>&&|\|\||\|&|[|&;()\n])`,
    String.raw`(?<word>(?:${QUOTED}|${SUBSTITUTION}|\x60[^\x60]*\x60|\\.|[^\s|&;()<>'"\\])+)`,
  ].join("|"),
  "y",
);
const QUOTING = new RegExp(String.raw`${QUOTED}|\\[^\w.]`, "g");

/** A backslash before a letter stays, since it is most likely part of a Windows path. */
function unquote(word: string): string {
  return word.replace(QUOTING, (part) => {
    if (part[0] === "\\") return part.slice(1);
    const inside = part.slice(1, -1);
    return part[0] === "'" ? inside : inside.replace(/\\(["\\$`])/g, "$1");
  });
}

function afterDocument(line: string, start: number, end: string): number {
  for (let at = start; at < line.length; ) {
    const next = line.indexOf("\n", at) + 1 || line.length;
    if (line.slice(at, next).trim() === end) return next;
    at = next;
  }
  return line.length;
}
