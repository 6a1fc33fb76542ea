// Conditional compilation. Every branch is read, and the later ones give way to the first.

const DIRECTIVE = /\{\$(?:(if(?:n?def|opt)?)|(else(?:if)?)|endif|ifend)\b/gi;

/** Tells whether a position is in an `{$ELSE}` branch. */
export function alternativesIn(text: string): (position: number) => boolean {
  const marks = new Uint8Array(text.length);
  let depth = 0;
  let outermost: { depth: number; start: number } | undefined;
  for (const { index, 1: opens, 2: continues } of text.matchAll(DIRECTIVE)) {
    if (opens) depth++;
    else if (continues) outermost ??= { depth, start: index };
    else if (outermost?.depth === depth--) {
      marks.fill(1, outermost.start, index);
      outermost = undefined;
    }
  }
  return (position) => marks[position] === 1;
}
