// Matches paths against the globs of a project's configuration.

/** Globs, anchored as Git's are: one with no slash before its end matches at any depth. A folder covers its content. */
export class Patterns {
  readonly isEmpty: boolean;
  private readonly globs: readonly Bun.Glob[];
  /** What each pattern says before its first wildcard: empty, or folders with a final `/`. */
  private readonly bases: readonly string[];

  constructor(patterns: readonly string[]) {
    const anchored = patterns
      .map((pattern) => pattern.replace(/\/$/, ""))
      .map((pattern) => (pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`));
    this.isEmpty = patterns.length === 0;
    this.globs = anchored.flatMap((pattern) => [new Bun.Glob(pattern), new Bun.Glob(`${pattern}/**`)]);
    this.bases = anchored.map((pattern) => /^(?:[^*?[{\\/]+\/)*/.exec(`${pattern}/`)?.[0] ?? "");
  }

  matches(path: string): boolean {
    return this.globs.some((glob) => glob.match(path));
  }

  mayMatchInside(folder: string): boolean {
    return this.bases.some((base) => base.startsWith(`${folder}/`) || `${folder}/`.startsWith(base));
  }

  /** Whether a pattern spells out this folder, or one inside it. */
  names(folder: string): boolean {
    return this.bases.some((base) => base.startsWith(`${folder}/`));
  }
}
