// Runs select and render for a map, and writes its files.

import { recordMap } from "../../ledger/own-events.ts";
import { mapAsJson, renderLegend } from "../../render/map/legend.ts";
import type { Intent } from "../../select/evidence.ts";
import { type CodeMap, selectMap } from "../../select/map/map.ts";
import { MAX_NODES } from "../common-parameters.ts";
import type { Answer, Workspace } from "../operation.ts";
import { readRequest } from "../workspace/request.ts";
import { withSources } from "../workspace/sources.ts";
import { saveMap } from "./files.ts";

export interface MapRequest {
  readonly query: string;
  readonly terms?: string;
  readonly maxNodes: number;
  readonly intent?: Intent | "auto";
  readonly format?: "image" | "mermaid";
  readonly out?: string;
}

export async function answerMap(workspace: Workspace, request: MapRequest): Promise<Answer> {
  const map = await buildMap(workspace, request);
  recordMap(workspace.project, map.nodes.length);
  if (request.format === "mermaid") {
    const text = (await import("../../render/map/mermaid.ts")).renderMermaid(map);
    return { text, json: { ...mapAsJson(map), text } };
  }
  const picture = await (await import("../../render/map/picture.ts")).drawMap(request.query, map);
  const files = saveMap(workspace.project, picture, request.out);
  const text = `${renderLegend(map)}\npng=${files.png}\nsvg=${files.svg}`;
  return { text, json: { ...mapAsJson(map), ...files, text }, images: [{ mimeType: "image/png", bytes: picture.png }] };
}

/** Adds a map to a packet. The packet keeps its budget; the legend and the picture come on top. */
export async function appendMap(
  packet: Answer,
  workspace: Workspace,
  { query, terms, intent }: Pick<MapRequest, "query" | "terms" | "intent">,
): Promise<Answer> {
  const { text, json, images } = await answerMap(workspace, { query, terms, intent, maxNodes: MAX_NODES.default });
  return {
    ...packet,
    text: `${packet.text}\nMap (outside the budget; the provider prices the image):\n${text}`,
    json: { toJSON: () => ({ ...JSON.parse(JSON.stringify(packet.json)), map: json }) },
    images,
  };
}

export async function buildMap(
  workspace: Workspace,
  { query, terms, maxNodes, intent = "auto" }: MapRequest,
): Promise<CodeMap> {
  const request = await readRequest(workspace, query, intent);
  return withSources(workspace, (sources) => selectMap(sources, { ...request, terms }, maxNodes));
}
