// Who says that an edge exists, and how surely. Every answer that shows this gets it here.

import { type GraphEdge, PROOFS } from "../../model/graph.ts";
import type { Hop } from "./walker.ts";

export interface Provenance {
  readonly provider: string;
  readonly confidence: number;
  readonly evidence: string;
  readonly certain: boolean;
}

/** An edge or a hop as answers show it. */
export interface Relation extends Provenance {
  readonly kind: Hop["kind"];
  readonly line: number;
}

export function provenanceOf(edge: GraphEdge | Hop): Provenance {
  const { certain, confidence } = PROOFS[edge.evidence];
  const testimony = edge.testimony ?? { provider: "syntax", confidence, evidence: edge.evidence };
  return { ...testimony, certain: certain && edge.kind !== "dispatch" };
}

export function relationOf(edge: GraphEdge | Hop): Relation {
  return { kind: edge.kind, line: edge.line, ...provenanceOf(edge) };
}
