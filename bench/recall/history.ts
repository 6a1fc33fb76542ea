// Reads the commits that can serve as tasks, and the lines that they changed.

import { git } from "../checkouts.ts";

export interface Commit {
  readonly id: string;
  readonly parent: string;
  /** The message's first line or, for a merged pull request, its title. */
  readonly title: string;
  readonly body: string;
  readonly paths: readonly string[];
}

export interface Hunk {
  readonly oldStart: number;
  readonly oldCount: number;
  readonly newStart: number;
  readonly newCount: number;
}

/** Oldest first, and only those whose title says what changed for a user or a caller. */
export function commitsBetween(root: string, from: string, to: string): Commit[] {
  const format = "--format=%x01%H %P%x02%B%x02";
  const log = git(
    root,
    "log",
    "--reverse",
    "--no-renames",
    "--name-only",
    "--diff-merges=first-parent",
    format,
    `${from}..${to}`,
  );
  return log.split("\x01").flatMap((entry) => {
    const [ids = "", message = "", files = ""] = entry.split("\x02");
    const [id = "", parent, otherParent] = ids.split(" ");
    const lines = message.trim().split("\n");
    if (otherParent !== undefined && !lines.shift()?.startsWith("Merge pull request")) return [];
    const [first = "", ...rest] = lines.filter((line) => line.trim() !== "" && !TRAILER.test(line));
    const title = first.replace(DECORATION, "").trim();
    if (parent === undefined || UPKEEP.test(first) || title.split(/\s+/).length < MIN_WORDS) return [];
    return [{ id, parent, title, body: rest.join("\n").slice(0, MAX_BODY), paths: files.trim().split("\n") }];
  });
}

/** By path. Empty when Git cannot compare them, as when a large file was not fetched. */
export function hunksBetween(root: string, from: string, to: string, paths: readonly string[]): Map<string, Hunk[]> {
  const hunks = new Map<string, Hunk[]>();
  if (paths.length === 0) return hunks;
  let current: Hunk[] = [];
  for (const [, path, oldStart, oldCount = "1", newStart, newCount = "1"] of diffOf(root, from, to, paths).matchAll(
    HEADER,
  )) {
    if (path !== undefined) current = hunks.getOrInsert(path, []);
    else
      current.push({
        oldStart: Number(oldStart),
        oldCount: Number(oldCount),
        newStart: Number(newStart),
        newCount: Number(newCount),
      });
  }
  return hunks;
}

const MIN_WORDS = 4;
const MAX_BODY = 600;
const HEADER = /^--- a\/(.+?)\t?$|^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
/** `Signed-off-by: …` and `Fixes #12`. */
const TRAILER = /^\s*(?:[\w-]+-(?:by|id): |(?:fix(?:es)?|close[sd]?|resolves?|refs?|see):? (?:#|http)|-{3,})/i;
/** `feat: `, `(#12)` and `[ABC-12]`. */
const DECORATION = /^(?:feat|fix|perf|bug(?:fix)?)!?: |\(?(?:(?:fix(?:es)?|close[sd]?) )?#\d+\)?|\[[A-Z]+-\d+\]/gi;
const UPKEEP =
  /^\W*(?:chore|build|ci|docs?|style|tests?|refactor\w*|revert|merge|bump|release|wip|deps)\b|\b(?:typos?|lint\w*|rubocop|clippy|prettier|formatting|whitespace|clean ?up|rename\w*|unused|comments?|review|feedback|warnings?|translat\w+|version|upgrade|deprecat\w+|refactor\w*|simplif\w+|tests?)\b/i;

function diffOf(root: string, from: string, to: string, paths: readonly string[]): string {
  try {
    return git(root, "diff", "--no-renames", "--ignore-all-space", "--unified=0", from, to, "--", ...paths);
  } catch {
    return "";
  }
}
