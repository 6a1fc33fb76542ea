// Compares an answer about a name with `git grep -w`.

import { execFileSync } from "node:child_process";

interface Listed<Item> {
  readonly items: readonly Item[];
}

interface Span {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** What `callers` or `references` prints with `--json`, as far as it tells lines. */
export interface UsesJson {
  readonly symbols?: readonly Span[];
  readonly callers?: Listed<{ readonly symbol: Span; readonly lines: readonly number[] }>;
  readonly references?: Listed<{ readonly symbol: Span; readonly line: number }>;
  readonly unresolved?: Listed<{ readonly path: string; readonly line: number }>;
  readonly mentions?: Listed<{ readonly path: string; readonly line: number }>;
  readonly unsearched?: Listed<{ readonly path: string }>;
  readonly namesakeLines?: number;
}

/** As `path:line`. */
export function grepLines(root: string, name: string): string[] {
  const args = ["grep", "--untracked", "-I", "-z", "-n", "-o", "-w", "-F", "-e", name];
  try {
    const output = execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: Infinity });
    return [
      ...new Set(
        output
          .split("\n")
          .filter(Boolean)
          .map((row) => row.split("\0").slice(0, 2).join(":")),
      ),
    ];
  } catch (error) {
    if ((error as { status?: number }).status === 1) return [];
    throw error;
  }
}

/** The lines of grep that the answer neither lists, nor has as its subject, nor names as not searched. */
export function unlistedLines(answer: UsesJson, lines: readonly string[]): string[] {
  const listed = new Set([
    ...(answer.callers?.items ?? []).flatMap(({ symbol, lines }) => lines.map((line) => `${symbol.path}:${line}`)),
    ...(answer.references?.items ?? []).map(({ symbol, line }) => `${symbol.path}:${line}`),
    ...[...(answer.unresolved?.items ?? []), ...(answer.mentions?.items ?? [])].map(
      ({ path, line }) => `${path}:${line}`,
    ),
  ]);
  const isUnsearched = (line: string): boolean =>
    answer.unsearched?.items.some(({ path }) => line.startsWith(`${path}:`) || line.startsWith(`${path}/`)) ?? false;
  const rest = lines.filter((line) => !listed.has(line) && !isUnsearched(line));
  // Each symbol's anchor stands for one line, the one with its name.
  for (const { path, start, end } of answer.symbols ?? []) {
    const number = (line: string): number => (line.startsWith(`${path}:`) ? Number(line.slice(path.length + 1)) : 0);
    const at = rest.findIndex((line) => start <= number(line) && number(line) <= end);
    if (at >= 0) rest.splice(at, 1);
  }
  return rest;
}
