// Collects one file's edges, and notes the names that got none.

import type { ExpressionId } from "../../model/facts.ts";
import { type EdgeKind, type Evidence, PROOFS } from "../../model/graph.ts";
import type { ResolveContext } from "../context.ts";
import { isImportedBy } from "../evaluate/bridges.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Candidate } from "../values.ts";

export interface ResolvedEdge {
  readonly kind: EdgeKind;
  /** Positions in the facts of the resolved file and of the file at `targetPath`. */
  readonly source: number;
  readonly target: number;
  readonly targetPath: string;
  readonly line: number;
  readonly evidence: Evidence;
}

/** Where an edge starts: the position of a symbol, and a line in it. */
interface Start {
  readonly source: number;
  readonly line: number;
}

export interface Reference extends Start {
  readonly kind: EdgeKind;
  readonly expression: ExpressionId;
}

/** A reference with more candidates than this gets no edge. */
const MAX_CANDIDATES = 4;
/** Lower, since a call that may be meant is worth a look, and a mere reference that may be meant is not. */
const MAX_REFERENCE_CANDIDATES = 2;

export class EdgeBuilder {
  readonly edges: ResolvedEdge[] = [];

  constructor(
    readonly context: ResolveContext,
    readonly unit: Unit,
  ) {}

  /** Has `link` add the edges of a reference. If its steps run out, the reference keeps none of them. */
  attempt<T>(reference: T, link: (builder: EdgeBuilder, reference: T) => void): void {
    const before = this.edges.length;
    const isDone = this.context.attempt(() => {
      link(this, reference);
      return true;
    });
    if (!isDone) this.edges.length = before;
  }

  add(kind: EdgeKind, { source, line }: Start, target: Declaration, proof: Evidence): void {
    if (target.unit.isPrelude) return;
    const isBridged = target.kind !== "key" && isImportedBy(this.unit.rules, target);
    const evidence = isBridged && PROOFS[proof].certain ? "bridge name" : proof;
    this.context.repository.noteName(target.name);
    this.edges.push({ kind, source, target: target.index, targetPath: target.unit.path, line, evidence });
  }

  /** Takes back what was guessed of a name on a line, now that a framework has shown what it means. */
  dropGuesses({ source, line }: Start, { name }: Declaration): void {
    for (let at = this.edges.length - 1; at >= 0; at--) {
      const edge = this.edges[at] as ResolvedEdge;
      if (edge.line !== line || edge.source !== source || edge.evidence !== "name only") continue;
      if (this.context.repository.unit(edge.targetPath)?.declaration(edge.target).name === name)
        this.edges.splice(at, 1);
    }
  }

  addAll(kind: EdgeKind, start: Start, candidates: readonly Candidate[], evidence: Evidence): void {
    if (candidates.length > (kind === "references" ? MAX_REFERENCE_CANDIDATES : MAX_CANDIDATES)) return;
    for (const { declaration, offer } of candidates) {
      const isForOtherPlatform = offer?.notFor?.some((part) => this.unit.path.includes(part));
      if (!isForOtherPlatform) this.add(kind, start, declaration, evidence);
    }
  }
}
