// The words that go with a map: an exact anchor for every id, and the main flow.

import type { CodeMap, MapLink, MapNode } from "../../select/map/map.ts";
import { printable } from "../report.ts";
import { nameOf, noticeAsJson, renderAnchor, renderHop, renderNotice } from "../words.ts";

export function renderLegend(map: CodeMap): string {
  return [
    ...map.notices.map(renderNotice),
    ...map.nodes.map(renderEntry),
    ...(map.level === "modules" ? renderModules(map) : renderFlow(map.mainFlow)),
    `nodes=${map.nodes.length} truncated=${map.isTruncated}`,
  ].join("\n");
}

export function mapAsJson({ level, nodes, links, linkCount, mainFlow, notices, isTruncated }: CodeMap): object {
  return {
    level,
    nodes: nodes.map((node) => {
      const { kind, name, qualifiedName, path, start, end } = node.symbol;
      return { id: idOf(node), kind, name, qualifiedName, path, start, end, part: node.part, group: node.group };
    }),
    links: links.map((link) => {
      const { from, to, hop, uses } = link;
      const ends = hop ? { from: idOf(from), to: idOf(to) } : { from: from.group.paths[0], to: to.group.paths[0] };
      const proof = hop && { kind: hop.kind, line: hop.line, certain: hop.certain, evidence: hop.evidence };
      return { ...ends, ...proof, ...uses, main: mainFlow.includes(link) };
    }),
    omittedLinks: linkCount - links.length,
    notices: notices.map(noticeAsJson),
    truncated: isTruncated,
  };
}

function renderEntry(node: MapNode): string {
  return `${idOf(node)}=${node.symbol.kind} ${nameOf(node.symbol)} @ ${renderAnchor(node.symbol)}`;
}

export function idOf({ label }: MapNode): string {
  return `N${label}`;
}

function renderFlow(flow: readonly MapLink[]): string[] {
  const steps = flow.map(({ hop, to }) => `${hop && renderHop(hop).replace(/^->/, "-calls->")} ${idOf(to)}`);
  return flow[0] ? [`flow ${idOf(flow[0].from)} ${steps.join(" ")}`] : [];
}

function renderModules({ nodes, links }: CodeMap): string[] {
  return [...Map.groupBy(nodes, ({ group }) => group)].map(([group, members]) => {
    const used = links.filter(({ from }) => from.group === group).map(({ to }) => to.group.paths[0]);
    const uses = used.length > 0 ? ` uses ${used.join(" ")}` : "";
    return printable(`module ${group.paths[0]} (${members.map(idOf).join(" ")})${uses}`);
  });
}
