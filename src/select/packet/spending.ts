// Spends a page's tokens on the source that is most likely to be read: whole definitions, for a few of its anchors.

import { withoutLines } from "../../model/source-lines.ts";
import type { Window } from "../evidence.ts";
import { SPENDING } from "../tuning.ts";
import type { Windows } from "./windows.ts";

export interface Room {
  /** The tokens that are left on the page. */
  readonly tokens: number;
  costOf(window: Window): number;
}

/** At most one window for each anchor. What is unlikely for its length gets none, even if there is room. */
export function spend(all: readonly Windows[], room: Room): Window[] {
  const plan = new Plan(room);
  const shares = sharesOf(all);
  const shareOf = (windows: Windows): number => shares.get(windows) as number;
  // These lines are promised, so their tokens are set aside first. A longer window then takes their place.
  for (const windows of all)
    plan.offer(windows, (all.indexOf(windows) < 4 && windows.exactLine()) || windows.callLine());

  const worthOf = (windows: Windows): number => {
    const { start, end } = windows.anchor.symbol;
    return shareOf(windows) / (SPENDING.overhead + Math.min(end - start + 1, SPENDING.cutLines)) ** SPENDING.thrift;
  };
  const [best] = all.toSorted((a, b) => shareOf(b) - shareOf(a));
  const wanted = all.filter(
    (each) =>
      each === best ||
      (worthOf(each) >= SPENDING.minWorth && shareOf(each) >= SPENDING.minOdds * shareOf(best as Windows)),
  );
  for (const windows of wanted.sort((a, b) => Number(b === best) - Number(a === best) || worthOf(b) - worthOf(a))) {
    if (windows.size === 0 || windows.anchor.symbol.kind === "route") continue;
    const usual = windows.size <= SPENDING.wholeLines ? windows.size : SPENDING.cutLines;
    const sizes =
      shareOf(windows) >= SPENDING.minShareOfFragment || windows === best ? [usual, 24, 12, 6, 3, 1] : [usual];
    sizes.some((size) => size <= usual && plan.offer(windows, windows.of(size)));
  }
  // One line of a long step seldom says why it is one.
  for (const windows of wanted.filter((each) => shareOf(each) >= SPENDING.minShareOfPiece && plan.lacks(each)))
    [24, 12, 8].some((size) => plan.offer(windows, windows.of(size)));
  const listed = all.filter((each) => shareOf(each) >= SPENDING.minShareOfAnchor);
  for (const windows of listed.filter((each) => each.size <= SPENDING.shortLines && plan.lacks(each)))
    plan.offer(windows, windows.of(windows.size));
  for (const windows of wanted.filter(
    (each) => shareOf(each) >= SPENDING.minShareOfLong && each.size > SPENDING.wholeLines,
  )) {
    const most = shareOf(windows) * SPENDING.linesForAll * Math.max(1, room.tokens / 1700);
    const sizes = [windows.size, 240, 160, 110, 75].filter((size) => size <= Math.min(most, windows.size));
    sizes.some((size) => plan.offer(windows, windows.of(size)));
  }
  return plan.windows;
}

/** How likely each anchor is to be wanted. Where the ranker has not said, it goes by their order. */
function sharesOf(all: readonly Windows[]): Map<Windows, number> {
  // A later page was asked for because the first did not do.
  const isLater = (all[0]?.anchor.label ?? 1) > 1;
  const total = isLater ? all.reduce((sum, { anchor }) => sum + (anchor.likelihood ?? 0), 0) || 1 : 1;
  return new Map(all.map((windows, at) => [windows, (windows.anchor.likelihood ?? 0.5 / (at + 1)) / total]));
}

class Plan {
  private readonly chosen = new Map<Windows, { readonly window: Window; readonly cost: number }>();
  private left: number;

  constructor(private readonly room: Room) {
    this.left = room.tokens;
  }

  get windows(): Window[] {
    return [...this.chosen.values()].map(({ window }) => window);
  }

  /** Whether the anchor has source to show, and one line of it at most. */
  lacks(windows: Windows): boolean {
    const hasSource = windows.size > 1 && windows.anchor.symbol.kind !== "route";
    return hasSource && (this.chosen.get(windows)?.window.lines.length ?? 0) <= 1;
  }

  /** Takes a window in place of its anchor's earlier one, if it fits. Lines that another anchor shows are left out. */
  offer(windows: Windows, offered: Window | undefined): boolean {
    if (offered === undefined) return false;
    const { path } = windows.anchor.symbol;
    const others = [...this.chosen].filter(([other]) => other !== windows && other.anchor.symbol.path === path);
    const longer = others.filter(([, { window }]) => window.lines.length > 1);
    const shown = new Set(longer.flatMap(([, { window }]) => window.lines.map(({ number }) => number)));
    const window = withoutLines(offered, ({ number }) => shown.has(number));
    const cost = this.room.costOf(window);
    const change = cost - (this.chosen.get(windows)?.cost ?? 0);
    if (change > this.left) return false;
    this.left -= change;
    if (window.lines.length > 0) this.chosen.set(windows, { window, cost });
    else this.chosen.delete(windows);
    return true;
  }
}
