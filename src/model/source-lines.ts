// Numbered lines of source, as answers show them.

export interface SourceLine {
  readonly number: number;
  readonly text: string;
  /** Whether lines before it were left out. */
  readonly afterGap: boolean;
}

export interface SourceLines {
  readonly lines: readonly SourceLine[];
  /** Whether lines after the last were left out. */
  readonly isCutShort?: boolean;
}

/** Marks the gaps that this makes. */
export function withoutLines<Shown extends SourceLines>(shown: Shown, isLeftOut: (line: SourceLine) => boolean): Shown {
  const isGone = shown.lines.map(isLeftOut);
  if (!isGone.includes(true)) return shown;
  const lines = shown.lines.flatMap((line, at) =>
    isGone[at] ? [] : { ...line, afterGap: line.afterGap || isGone[at - 1] === true },
  );
  return { ...shown, lines, isCutShort: lines.length > 0 && (shown.isCutShort || isGone.at(-1)) };
}
