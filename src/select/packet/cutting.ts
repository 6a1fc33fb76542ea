// Cuts a long definition around the lines that decide, at the edges of its blocks. Blocks are told by indentation, which
// is the same in every language.

/**
 * The offsets of about `size` lines that are not blank, and of the blank ones between them, in order. `focus` holds
 * offsets, best first. The first `headLength` lines are the declaration.
 */
export function cutAround(
  lines: readonly string[],
  focus: readonly number[],
  size: number,
  headLength: number,
): number[] {
  const filled = [...lines.keys()].filter((at) => lines[at] !== "");
  if (filled.length <= size) return [...lines.keys()];
  const centres = focus.length > 0 ? focus : [0];
  const distance = ({ offsets }: Piece): number =>
    Math.min(
      ...centres.map((centre, rank) => RANK_PRICE * rank + Math.min(...offsets.map((at) => reach(at - centre)))),
    );
  const pieces = piecesOf(lines, filled, [], Math.max(1, Math.min(MAX_PIECE, size >> 2)))
    .map((piece) => ({ piece, distance: distance(piece) }))
    .sort((a, b) => a.distance - b.distance);
  const chosen = new Set(size > 3 ? filled.filter((at) => at < headLength).slice(-MAX_HEAD) : []);
  for (const { piece } of pieces) {
    if (chosen.size >= size) break;
    for (const at of size > 3 ? [...piece.frame, ...piece.offsets] : piece.offsets) chosen.add(at);
  }
  return withSmallGapsFilled(
    lines,
    [...chosen].sort((a, b) => a - b),
  );
}

/** Lines that are shown together or not at all. */
interface Piece {
  readonly offsets: readonly number[];
  /** The lines that open and close the blocks around it. */
  readonly frame: readonly number[];
}

const MAX_PIECE = 5;
const MAX_HEAD = 4;
const MAX_DEPTH = 12;
/** In lines: how much nearer a later focus must be to count as much. */
const RANK_PRICE = 3;
/** What closes a block at the indentation of the line that opened it. */
const CLOSER = /^\s*(?:[)\]}]|<\/|\/>|(?:end|fi|done|esac)\b)/;
/** A brace on a line of its own belongs to the statement above it. */
const OPENER = /^\s*\{$/;

/** What follows a deciding line tells more than what comes before it. */
function reach(offset: number): number {
  return offset < 0 ? -1.3 * offset : offset;
}

function piecesOf(
  lines: readonly string[],
  offsets: readonly number[],
  frame: readonly number[],
  most: number,
): Piece[] {
  const indentOf = (at: number): number => (lines[at] as string).search(/\S/);
  const statements: number[][] = [];
  for (const at of offsets) {
    const open = statements.at(-1);
    const margin = open ? indentOf(open[0] as number) : Infinity;
    const line = lines[at] as string;
    if (open && (indentOf(at) > margin || (indentOf(at) === margin && (CLOSER.test(line) || OPENER.test(line)))))
      open.push(at);
    else statements.push([at]);
  }
  return statements.flatMap((statement) => {
    if (statement.length <= most) return { offsets: statement, frame };
    if (frame.length > 2 * MAX_DEPTH) return statement.map((at) => ({ offsets: [at], frame }));
    const margin = indentOf(statement[0] as number);
    const edges = statement.filter((at) => indentOf(at) === margin);
    const inside = statement.filter((at) => indentOf(at) > margin);
    // Of `if … } else if … } else { … }`, a branch needs only the first line, its own opening line and the last.
    return [...Map.groupBy(inside, (at) => edges.findLast((edge) => edge < at) as number)].flatMap(
      ([opening, branch]) => {
        const last = edges.at(-1) as number;
        const around = new Set([edges[0] as number, opening, ...(last > (branch.at(-1) as number) ? [last] : [])]);
        return piecesOf(lines, branch, [...frame, ...around], most);
      },
    );
  });
}

/** A mark for one missing line costs as much as the line. */
function withSmallGapsFilled(lines: readonly string[], chosen: readonly number[]): number[] {
  return chosen.flatMap((at, position) => {
    const previous = chosen[position - 1] ?? at - 1;
    if (at - previous > 4) return at;
    const gap = Array.from({ length: at - previous - 1 }, (_, step) => previous + 1 + step);
    return gap.filter((offset) => lines[offset] !== "").length <= 1 ? [...gap, at] : at;
  });
}
