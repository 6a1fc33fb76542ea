// What passes between Spectra and a provider: one JSON request on its stdin, and JSON Lines of edges on its stdout.

import * as z from "zod/mini";
import { Failure } from "../model/errors.ts";
import type { ProvidedFile, ProvidedSymbol } from "../store/provided.ts";
import { checked } from "./shapes.ts";

export const PROTOCOL_VERSION = 1;

export interface ProviderRequest {
  readonly version: typeof PROTOCOL_VERSION;
  readonly root: string;
  /** Those that the provider is meant for; empty for all. */
  readonly languages: readonly string[];
  readonly options: Readonly<Record<string, unknown>>;
  readonly files: readonly ProvidedFile[];
  readonly symbols: readonly ProvidedSymbol[];
}

const LINE = z.int().check(z.positive());
const ENDPOINT = z.union([z.string(), z.object({ path: z.string(), line: LINE, name: z.optional(z.string()) })]);
const EDGE = z
  .object({
    kind: z.enum(["calls", "instantiates", "renders", "references", "imports", "extends", "implements", "overrides"]),
    path: z.string(),
    line: LINE,
    name: z.optional(z.string()),
    from: z.optional(ENDPOINT),
    to: z.nullable(ENDPOINT),
    certain: z.optional(z.boolean()),
    confidence: z.optional(z.number().check(z.gte(0), z.lte(1))),
    evidence: z.optional(z.string()),
  })
  .check(z.refine(({ to, name }) => to !== null || Boolean(name), '"to": null needs a "name"'));

export type Endpoint = z.infer<typeof ENDPOINT>;
export type ProvidedEdge = z.infer<typeof EDGE>;

const LINES_PER_TURN = 2000;

/** Output that breaks the protocol anywhere is refused as a whole. */
export async function parseEdges(output: string): Promise<ProvidedEdge[]> {
  const edges: ProvidedEdge[] = [];
  for (let start = 0, number = 1; start < output.length; number++) {
    const end = output.indexOf("\n", start) + 1 || output.length;
    const line = output.slice(start, end).trim();
    start = end;
    if (line === "") continue;
    const place = `line ${number} of its output`;
    // A server goes on answering meanwhile.
    if (edges.push(checked(EDGE, parseJson(line, place), place)) % LINES_PER_TURN === 0) await Bun.sleep(0);
  }
  return edges;
}

export function parseRequest(text: string): ProviderRequest {
  const request = parseJson(text, "the request on stdin") as ProviderRequest | null;
  if (request?.version !== PROTOCOL_VERSION) throw new Failure(`expected a request of version ${PROTOCOL_VERSION}`);
  return request;
}

function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure(`${place} is not JSON`);
  }
}
