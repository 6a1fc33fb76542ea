// Blanks `#if` lines, which may stand in the middle of a declaration where the grammar has no place for them.

import { blanked } from "../shared/text.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm;
const NO_CODE = /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.)'|\/\/.*/g;
/** Deeper conditionals keep all their branches, so that no text is examined more often than this. */
const MAX_DEPTH = 8;

interface Conditional {
  readonly start: number;
  /** Where the second branch starts. */
  alternative?: number;
}

/** All branches stay where each is whole declarations or statements. Otherwise only the first does. */
export function maskConditionals(text: string): string {
  const open: Conditional[] = [];
  const dropped: [number, number][] = [];
  const plain = text.replace(DIRECTIVE, blanked);
  for (const { 0: line, 1: word, index } of text.matchAll(DIRECTIVE)) {
    const current = open.at(-1);
    if (word === "if") open.push({ start: index + line.length });
    else if (word !== "endif" && current) current.alternative ??= index;
    else if (current) {
      open.pop();
      const { start, alternative } = current;
      if (alternative === undefined || open.length > MAX_DEPTH || isWhole(plain, start, alternative)) continue;
      while ((dropped.at(-1)?.[0] ?? -1) > alternative) dropped.pop();
      dropped.push([alternative, index]);
    }
  }
  let masked = "";
  for (const [start, end] of dropped) masked += plain.slice(masked.length, start) + " ".repeat(end - start);
  return masked + plain.slice(masked.length);
}

function isWhole(text: string, start: number, end: number): boolean {
  if (/(?:=>?|\breturn)$/.test(text.slice(Math.max(0, start - 300), start).trimEnd())) return false;
  const code = text.slice(start, end).replace(NO_CODE, "").trim();
  let depth = 0;
  for (const [bracket] of code.matchAll(/[{}()]/g)) {
    depth += bracket === "{" || bracket === "(" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0 && /^$|[;}]$/.test(code) && !/^(?:=>|[.:?{])/.test(code);
}
