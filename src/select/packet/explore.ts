// The evidence of `explore`: a flow's anchors, the calls around the best one, and longer windows than a packet has.

import type { SourceReader } from "../../model/source-reader.ts";
import { type Anchor, AnchorList, type Detail, type PacketRecord, type Selection } from "../evidence.ts";
import { symbolsOn } from "../graph/walker.ts";
import { routeIntent } from "../query/intent.ts";
import { rank } from "../rank/rank.ts";
import type { Sources } from "../sources.ts";
import { isCallable } from "../symbols/kinds.ts";
import { selectMatches } from "./answer.ts";
import { selectDetails } from "./details.ts";
import { routesAskedFor, selectRoutes } from "./routes.ts";

export function selectExploration(sources: Sources, query: string): Selection {
  const { reader, walker } = sources;
  const ranking = rank(sources, routeIntent(query).subject.trim() || query);
  const routes = routesAskedFor(reader, query);
  const flow =
    routes.length > 0 ? selectRoutes(sources, routes, ranking, "inspect") : selectMatches(sources, ranking, "flow");
  const anchors = flow.records.filter((record) => record.type === "anchor");
  const notices = flow.records.filter((record) => record.type === "notice" && record.notice !== "no chain");
  const [best] = anchors;
  const selection: Selection = { ...flow, intent: "inspect", records: [...notices, ...anchors] };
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

/** The page's chains, then a window for each anchor in its first `maxFiles` files. No window takes the whole budget. */
export function explorationDetails(
  source: SourceReader,
  selection: Selection,
  page: readonly PacketRecord[],
  { maxFiles, tokenBudget }: { readonly maxFiles: number; readonly tokenBudget: number },
): Detail[][] {
  const anchors = page.filter((record) => record.type === "anchor");
  const files = [...new Set(anchors.map(({ symbol }) => symbol.path))].slice(0, maxFiles);
  const shown: Anchor[] = [];
  for (const anchor of anchors) {
    const { path, start, end } = anchor.symbol;
    const overlaps = shown.some(({ symbol }) => symbol.path === path && symbol.start <= end && start <= symbol.end);
    if (files.includes(path) && !overlaps) shown.push(anchor);
  }
  let linesLeft = tokenBudget / TOKENS_PER_LINE;
  const windows = shown.map((anchor, at) => {
    const share = Math.max(1 / (shown.length - at), at === 0 ? FIRST_SHARE : LATER_SHARE);
    const most = Math.max(MIN_LINES, share * linesLeft);
    const least = Math.min(3, anchor.symbol.end - anchor.symbol.start);
    const fitting = selectDetails(source, selection, [anchor], { withWindows: true })
      .flat()
      .filter((detail) => detail.type === "window")
      .filter(({ lines }) => least <= lines.length && lines.length <= most);
    linesLeft -= fitting[0]?.lines.length ?? 0;
    return fitting;
  });
  return [...selectDetails(source, selection, page, { withWindows: false }), ...windows];
}

const MAX_CALLEES = 6;
const MAX_CALLERS = 3;
/** Of the lines that are left. */
const FIRST_SHARE = 0.4;
const LATER_SHARE = 0.3;
/** With its share of what anchors cost. */
const TOKENS_PER_LINE = 12;
const MIN_LINES = 12;
