// How a file differs from an earlier version.

export interface FileChange {
  /** Relative to the root. A renamed file has its new path. */
  readonly path: string;
  readonly status: "added" | "modified" | "renamed" | "deleted";
  readonly previousPath?: string;
  /** Changed lines of the file as it is now; undefined when all of it counts as changed. */
  readonly ranges?: readonly LineRange[];
}

/** 1-based and inclusive. Where lines were only removed, `end` is the line before the gap and `start` the one after. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
}
