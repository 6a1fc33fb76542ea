// Fits a report of several lists into a budget. The lists take turns, so that a long one cannot starve the others.

import { type Listing, shorten } from "../model/listing.ts";
import { lineCounter } from "./tokens.ts";

export interface ListOptions<Report, List extends string> {
  readonly budget: number;
  /** How many entries each list gets in its turn. */
  readonly turns: Readonly<Record<List, number>>;
  readonly render: (report: Report) => string;
  /** Brings up to date whatever depends on a list that has just changed its length. */
  readonly onResize?: (report: Report, list: List) => Report;
}

export function packLists<List extends string, Report extends Record<List, Listing<unknown>>>(
  whole: Report,
  { budget, turns, render, onResize = (report) => report }: ListOptions<Report, List>,
): Report {
  const lists = Object.keys(turns) as List[];
  const tokensOf = lineCounter();
  const resized = (report: Report, list: List, size: number): Report =>
    onResize({ ...report, [list]: { ...whole[list], ...shorten(whole[list], size) } }, list);
  let report = lists.reduce((each, list) => resized(each, list, 0), whole);
  const growing = new Set(lists);
  while (growing.size > 0) {
    for (const list of growing) {
      for (let turn = 0; turn < turns[list] && growing.has(list); turn++) {
        const size = report[list].items.length + 1;
        const longer = resized(report, list, size);
        if (size <= whole[list].items.length && tokensOf(render(longer)) <= budget) report = longer;
        else growing.delete(list);
      }
    }
  }
  return report;
}
