// Conditional compilation. Every branch is read, and those outside a plain Delphi build for Windows give way.

import { wordSet } from "../shared/words.ts";

const DIRECTIVE = /\{\$(ifdef|ifndef|ifopt|if|elseif|else|endif|ifend)\b([^{}]*)/gi;
const PREDEFINED = wordSet("conditionalexpressions dcc mswindows unicode win32 windows");

/** Tells whether a position is in a branch that such a build leaves out. */
export function inactiveIn(text: string): (position: number) => boolean {
  const marks = new Uint8Array(text.length);
  const open: { isActive: boolean; isDecided: boolean }[] = [];
  let since = 0;
  for (const match of text.matchAll(DIRECTIVE)) {
    const word = (match[1] as string).toLowerCase();
    const isActive = open.at(-1)?.isActive ?? true;
    if (!isActive) marks.fill(1, since, match.index);
    since = match.index;
    const opens = word.startsWith("if") && word !== "ifend";
    const isDecided = opens ? !isActive : (open.pop()?.isDecided ?? false);
    if (word === "endif" || word === "ifend") continue;
    const isTaken = !isDecided && holds(word, (match[2] as string).toLowerCase().trim());
    open.push({ isActive: isTaken, isDecided: isDecided || isTaken });
  }
  return (position) => marks[position] === 1;
}

/** What is not a test for a symbol, such as a minimum version, is taken to hold. */
function holds(directive: string, condition: string): boolean {
  if (directive.endsWith("def")) return PREDEFINED.has(condition) === (directive === "ifdef");
  const isMet = (term: string): boolean => {
    const symbol = /\bdefined ?\( ?(\w+)/.exec(term)?.[1];
    return symbol === undefined || PREDEFINED.has(symbol) !== /\bnot\b/.test(term);
  };
  return directive === "else" || condition.split(/\bor\b/).some((option) => option.split(/\band\b/).every(isMet));
}
