// The map of a broad question: the main modules, what each offers, and their heaviest dependencies.

import { acyclic, heaviestPath } from "../../model/digraph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { entryPoints, findModules, mostUsed } from "../packet/overview.ts";
import type { CodeMap, MapGroup, MapLink, MapNode } from "./map.ts";

export function selectModuleMap(reader: IndexReader, maxNodes: number): CodeMap {
  const modules = findModules(reader, MAX_MODULES).slice(0, maxNodes);
  const shown = new Set(modules.flatMap(({ files }) => files.map(({ id }) => id)));
  const entries = entryPoints(reader);
  const nodes: MapNode[] = [];
  const heads = new Map<string, MapNode>();
  for (const module of modules) {
    const group: MapGroup = { kind: "module", paths: [module.path], files: module.files.length };
    const own = entries.filter(({ path }) => module.files.some((file) => file.path === path)).slice(0, 1);
    const offers = [...new Set([...own, ...mostUsed(reader, module)])];
    const symbols = offers.length > 0 ? offers : module.core.slice(0, 1).map(({ id }) => reader.fileSymbol(id));
    for (const symbol of symbols.slice(0, Math.floor(maxNodes / modules.length))) {
      const node: MapNode = { label: nodes.length + 1, symbol, group, part: own.includes(symbol) ? "best" : "match" };
      nodes.push(node);
      if (!heads.has(module.path)) heads.set(module.path, node);
    }
  }
  const dependencies = modules
    .flatMap(({ path, uses }) =>
      modules.flatMap((other) => {
        const [from, to, count] = [heads.get(path), heads.get(other.path), uses.get(other.path)];
        return from && to && count ? [{ from, to, uses: { count, back: other.uses.get(path) ?? 0 } }] : [];
      }),
    )
    .sort((a, b) => b.uses.count - a.uses.count);
  const oneWay = acyclic(dependencies);
  // Each module keeps its heaviest link in each direction; the others must add something.
  const firsts = oneWay.filter(
    (link) =>
      link === oneWay.find(({ from }) => from === link.from) || link === oneWay.find(({ to }) => to === link.to),
  );
  const links: MapLink[] = acyclic([...new Set([...firsts, ...oneWay])], {
    impliedFrom: firsts.length,
    limit: Math.max(firsts.length, modules.length * LINKS_PER_MODULE),
  });
  const weigh = ({ uses }: MapLink): number => Math.sqrt(uses?.count ?? 0);
  return {
    level: "modules",
    nodes,
    links,
    linkCount: dependencies.length,
    mainFlow: heaviestPath(links, () => 0, weigh),
    notices: nodes.length === 0 ? [{ type: "notice", notice: "no match" }] : [],
    isTruncated: reader
      .files()
      .some(({ id, role, symbolCount }) => role === "source" && symbolCount > 1 && !shown.has(id)),
  };
}

const MAX_MODULES = 14;
const LINKS_PER_MODULE = 1.5;
