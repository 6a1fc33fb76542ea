// Asks a task as the benchmarks prescribe, and scores the packets.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answerContext } from "../../src/operations/context/answer.ts";
import type { Workspace } from "../../src/operations/operation.ts";
import type { RankingModel } from "../../src/select/rank/model.ts";
import { anchorsIn, finds, mean, recallOf, type Span, type Task } from "./tasks.ts";

export interface Score {
  readonly task: Task;
  /** Anchor recall of the bare question in 600 tokens, and of its first five anchors. */
  readonly recall: number;
  readonly firstFive: number;
  /** Read recall in 2,000 tokens. */
  readonly readBare: number;
  readonly readWithTerms: number | undefined;
  /** Of the packet with terms. */
  readonly tokens: number | undefined;
  /** Whether the first anchor is gold, if the packet says to read it first. */
  readonly isLeadRight: boolean | undefined;
  readonly isWarned: boolean;
  readonly packets: readonly { readonly text: string; readonly budget: number }[];
}

export async function scoreTask(task: Task, workspace: Workspace, model?: RankingModel): Promise<Score> {
  const ask = async (budget: number, terms?: string): Promise<Score["packets"][number]> => {
    const { text } = await answerContext(workspace, {
      query: task.query,
      terms,
      tokenBudget: budget,
      intent: "auto",
      model,
    });
    return { text, budget };
  };
  const [short, long] = [await ask(600), await ask(2000)];
  const guided = task.terms ? await ask(2000, task.terms) : undefined;
  const anchors = [...anchorsIn(short.text).values()];
  const isGold = (anchor: Span | undefined): boolean => task.gold.some((gold) => anchor && finds(anchor, gold));
  return {
    task,
    recall: recallOf(anchors, task),
    firstFive: recallOf(anchors.slice(0, 5), task),
    readBare: readRecallOf(long.text, task, workspace.project.root),
    readWithTerms: guided && readRecallOf(guided.text, task, workspace.project.root),
    tokens: guided && Number(/used=(\d+)/.exec(guided.text)?.[1]),
    isLeadRight: short.text.includes("Read A1 first") ? isGold(anchors[0]) : undefined,
    isWarned: /^(?:Weak|No good) match/m.test(short.text),
    packets: [short, long, ...(guided ? [guided] : [])],
  };
}

/** A definition is read when the packet shows 80% of its lines that are not blank, or 40 of them. */
export function readRecallOf(packet: string, { gold }: Task, root: string): number {
  const shown = new Set<string>();
  let path = "";
  for (const line of packet.split("\n")) {
    const number = /^(\d+) /.exec(line)?.[1];
    if (number === undefined) path = / @ (.+):\d+-\d+$/.exec(line)?.[1] ?? path;
    else shown.add(`${path}:${number}`);
  }
  const isRead = ({ path, start, end }: Span): boolean => {
    const lines = readFileSync(join(root, path), "utf8")
      .split("\n")
      .slice(start - 1, end);
    const filled = lines.flatMap((line, at) => (line.trim() === "" ? [] : `${path}:${start + at}`));
    return filled.filter((line) => shown.has(line)).length >= Math.min(40, 0.8 * filled.length);
  };
  return gold.filter(isRead).length / gold.length;
}

/** A table by set and by kind, then how true the packets' own words about their sureness were. */
export function printScores(scores: readonly Score[], { byRepository = false } = {}): void {
  const bySet = [...Map.groupBy(scores, ({ task }) => task.set)];
  const rows = bySet.flatMap(([set, all]) => [
    [set, summarise(all)],
    ...[...Map.groupBy(all, ({ task }) => (byRepository ? task.repo : task.kind))].map(([name, group]) => [
      `${set}: ${name}`,
      summarise(group),
    ]),
  ]);
  console.table(Object.fromEntries(rows));
  const leads = scores.filter(({ isLeadRight }) => isLeadRight !== undefined);
  const { useless = [], useful = [] } = Object.groupBy(scores, ({ recall }) => (recall === 0 ? "useless" : "useful"));
  const warned = (group: readonly Score[]): string =>
    `${group.filter(({ isWarned }) => isWarned).length} of ${group.length}`;
  console.log(
    `"Read A1 first" was right ${leads.filter(({ isLeadRight }) => isLeadRight).length} times in ${leads.length}.`,
  );
  console.log(`A warning stood on ${warned(useless)} packets with nothing useful, and on ${warned(useful)} others.`);
}

function summarise(group: readonly Score[]): object {
  const meanOf = (pick: (score: Score) => number | undefined, digits = 3): string => {
    const values = group.map(pick).filter((value) => value !== undefined);
    return values.length > 0 ? mean(values).toFixed(digits) : "";
  };
  return {
    tasks: group.length,
    recall: meanOf(({ recall }) => recall),
    "first 5": meanOf(({ firstFive }) => firstFive),
    "read, bare": meanOf(({ readBare }) => readBare),
    "read, terms": meanOf(({ readWithTerms }) => readWithTerms),
    tokens: meanOf(({ tokens }) => tokens, 0),
  };
}
