// The evidence of `explore`: a flow's anchors, the calls around the best one, and longer windows than a packet has.

import type { SourceReader } from "../../model/source-reader.ts";
import { AnchorList, type Detail, type PacketRecord, type Selection } from "../evidence.ts";
import { symbolsOn } from "../graph/walker.ts";
import { routeIntent } from "../query/intent.ts";
import { rank } from "../rank/rank.ts";
import type { Sources } from "../sources.ts";
import { isCallable } from "../symbols/kinds.ts";
import { selectMatches } from "./answer.ts";
import { type DetailOptions, selectDetails } from "./details.ts";
import { routesAskedFor, selectRoutes } from "./routes.ts";
import { spend } from "./spending.ts";
import { Windows } from "./windows.ts";

export function selectExploration(sources: Sources, query: string, terms?: string): Selection {
  const { reader, walker } = sources;
  const ranking = rank(sources, routeIntent(query).subject.trim() || query, { terms });
  const routes = routesAskedFor(reader, query);
  const flow =
    routes.length > 0 ? selectRoutes(sources, routes, ranking, "inspect") : selectMatches(sources, ranking, "flow");
  const anchors = flow.records.filter((record) => record.type === "anchor");
  const notices = flow.records.filter((record) => record.type === "notice" && record.notice !== "no chain");
  const [best] = anchors;
  const selection: Selection = { ...flow, leading: undefined, intent: "inspect", records: [...notices, ...anchors] };
  if (best === undefined || notices.length > 0 || flow.chains.length > 0) return selection;

  // A lone name has no chain of its own, so its callees and callers stand in.
  const list = new AnchorList();
  for (const { symbol } of anchors) list.add(symbol);
  const isTelling = (id: number): boolean =>
    isCallable(reader.symbol(id)) && reader.symbol(id).role === best.symbol.role;
  const hops = [
    ...walker
      .from([best.symbol.id])
      .filter(({ target }) => isTelling(target))
      .slice(0, MAX_CALLEES),
    ...walker
      .to([best.symbol.id])
      .filter(({ source }) => isTelling(source))
      .slice(0, MAX_CALLERS),
  ];
  const added = hops.flatMap((hop) => symbolsOn(reader, [hop])).flatMap((symbol) => list.add(symbol));
  const chains = hops.map((hop) => list.chain([hop], symbolsOn(reader, [hop])));
  return { ...selection, records: [...anchors, ...added], chains };
}

/** The page's chains, then source for the anchors in its first `maxFiles` files. */
export function explorationDetails(
  source: SourceReader,
  selection: Selection,
  page: readonly PacketRecord[],
  options: DetailOptions & { readonly maxFiles: number },
): Detail[][] {
  const anchors = page.filter((record) => record.type === "anchor");
  const files = [...new Set(anchors.map(({ symbol }) => symbol.path))].slice(0, options.maxFiles);
  // Whoever explores wants to read, so the order counts and not the odds.
  const read = anchors
    .filter(({ symbol }) => files.includes(symbol.path))
    .map((anchor) => ({ ...anchor, likelihood: undefined }));
  const chains = selectDetails(source, selection, page, { ...options, withWindows: false }).filter(
    ([first]) => first?.type === "chain",
  );
  const room = options.roomAfter(chains.flatMap((lengths) => lengths.slice(0, 1)));
  return [
    ...chains,
    ...spend(
      read.map((anchor) => new Windows(source, selection, anchor)),
      room,
    ).map((window) => [window]),
  ];
}

const MAX_CALLEES = 6;
const MAX_CALLERS = 3;
