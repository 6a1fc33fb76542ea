// The sites at which a file names something, which become its references.

import { lastWhere } from "../model/bisect.ts";
import { type ExpressionId, type Manner, NOTHING, type ReferenceFact, UNKNOWN } from "../model/facts.ts";
import type { EdgeKind } from "../model/graph.ts";
import type { TextRange } from "../model/language.ts";
import type { SourceText } from "./source-text.ts";

/** With a position in a file of the largest size, this still packs into one exact number. */
const MAX_REFERENCES = 2 ** 26;

export class ReferenceList {
  private readonly added: ReferenceFact[] = [];
  /** For each reference, its position and then its place in the list, packed so that numbers sort them. */
  private readonly order: number[] = [];
  private readonly extra: ReferenceFact[] = [];
  private readonly special: { readonly position: number; readonly reference: ReferenceFact }[] = [];
  /** For a symbol, the ranges in it that have since become symbols of their own. */
  private readonly handedOver = new Map<number, (TextRange & { readonly symbol: number })[]>();

  constructor(private readonly source: SourceText) {}

  /** In source order. A name is one site however often it is read, and any other kind of edge wins over `references`. */
  get all(): ReferenceFact[] {
    const references: ReferenceFact[] = [];
    let previous = -1;
    for (const key of Float64Array.from(this.order).sort()) {
      const position = Math.floor(key / MAX_REFERENCES);
      let reference = this.added[key - position * MAX_REFERENCES] as ReferenceFact;
      if (this.handedOver.size > 0)
        reference = [reference[0], reference[1], this.ownerAt(position, reference[2]), reference[3]];
      if (position !== previous) references.push(reference);
      else if (reference[0] !== "references") references[references.length - 1] = reference;
      previous = position;
    }
    for (const { position, reference } of this.special) {
      const [kind, expression, symbol, ...rest] = reference;
      references.push(
        this.handedOver.size > 0 ? [kind, expression, this.ownerAt(position, symbol), ...rest] : reference,
      );
    }
    return this.extra.length > 0 ? [...references, ...this.extra] : references;
  }

  add(kind: EdgeKind, expression: ExpressionId, position: number, symbol: number): void {
    if (expression === UNKNOWN || expression === NOTHING) return;
    this.order.push(position * MAX_REFERENCES + this.added.length);
    this.added.push([kind, expression, symbol, this.source.lineAt(position)]);
  }

  /** An edge that stands beside whatever else is at its position. */
  addExtra(kind: EdgeKind, expression: ExpressionId, position: number, symbol: number): void {
    this.extra.push([kind, expression, symbol, this.source.lineAt(position)]);
  }

  /** A reference that is no plain name. It too stands beside whatever else is at its position. */
  addInManner(manner: Manner, kind: EdgeKind, expression: ExpressionId, position: number, symbol: number): void {
    if (expression === UNKNOWN || expression === NOTHING) return;
    this.special.push({ position, reference: [kind, expression, symbol, this.source.lineAt(position), manner] });
  }

  handOver({ start, end }: TextRange, from: number, symbol: number): void {
    const ranges = this.handedOver.get(from) ?? [];
    this.handedOver.set(from, ranges);
    const at = ranges.findLastIndex((each) => each.start <= start) + 1;
    const after = ranges.findLastIndex((each) => each.start < end) + 1;
    // Another framework may already have made symbols of the lambdas inside this one.
    const inner = ranges.splice(at, after - at, { start, end, symbol });
    if (inner.length > 0) this.handedOver.set(symbol, inner);
  }

  /** Who owns a position that the syntax gives to `symbol`. */
  ownerAt(position: number, symbol: number): number {
    const ranges = this.handedOver.get(symbol) ?? [];
    const range = ranges[lastWhere(ranges.length, (at) => (ranges[at] as TextRange).start <= position)];
    return range && position < range.end ? this.ownerAt(position, range.symbol) : symbol;
  }
}
