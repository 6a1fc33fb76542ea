// Formats records as JSON Lines.

const LINES_PER_BLOCK = 1000;

/** Blocks of lines without a final line break, so that a large graph is written as it is read. */
export function* renderJsonLines(records: Iterable<object>): Generator<string> {
  const lines: string[] = [];
  for (const record of records) {
    if (lines.push(JSON.stringify(record)) === LINES_PER_BLOCK) yield lines.splice(0).join("\n");
  }
  if (lines.length > 0) yield lines.join("\n");
}
