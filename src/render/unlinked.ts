// The end of an answer about a name: its unresolved uses, its mentions, and what could not be seen.

import type { OutsideCaller } from "../select/uses/outside-callers.ts";
import type { Mention, Unlinked } from "../select/uses/unlinked.ts";
import { printable } from "./report.ts";
import { section, symbolLine } from "./symbols.ts";
import { counted, nameOf, numberedLine, oneLine, sourceText } from "./words.ts";

export interface UnlinkedWording {
  /** The title of the unresolved uses. It starts with `Unresolved`. */
  readonly title: string;
  /** How to see what was cut. */
  readonly remedy?: string;
}

export function renderUnlinked(unlinked: Unlinked, { title, remedy }: UnlinkedWording): string[] {
  const { unresolved, mentions, namesakeLines, unsearched } = unlinked;
  const spread = mentions.items.length < mentions.total && mentions.files > 1 ? ` in ${mentions.files} files` : "";
  return [
    ...section(
      title,
      unresolved,
      ({ symbol, line, text }) => `${symbolLine(symbol, `(line ${line})`)}\n${numberedLine(line, text)}`,
      remedy,
    ),
    ...section(`Mentions${spread}`, mentions, mentionLine, remedy),
    ...(namesakeLines > 0
      ? [`Mentions that are proven to be of a namesake are left out: ${counted(namesakeLines, "line")}.`]
      : []),
    ...section("Not searched", unsearched, ({ path, reason }) => printable(`${path} (${reason})`), remedy),
  ];
}

/** As grep prints a line, with what holds it. */
export function mentionLine({ path, line, symbol, relation, text }: Mention): string {
  const holder = symbol && symbol.parent !== null && `${relation === "defines" ? "" : "in "}${nameOf(symbol)}`;
  const notes = [relation, holder].filter(Boolean).join(" ");
  return `${printable(`${path}:${line}${notes && ` (${notes})`}`)} ${sourceText(text)}`.trimEnd();
}

/** Where the project has uses of its own, a mere possibility is not worth a line. */
export function renderOutsideCaller(caller: OutsideCaller | undefined, { isUsed = false } = {}): string[] {
  if (caller === undefined || (isUsed && caller.reason === "supertype")) return [];
  const names = caller.names.slice(0, MAX_NAMES).map(oneLine).join(", ");
  const sentences: Record<OutsideCaller["reason"], string> = {
    language: "The language or its library calls a function of this name by itself.",
    override: `It overrides a method of a library's type${names && ` (${names})`}, so that library may call it.`,
    supertype: `Its type extends a library's (${names}), which may call it.`,
    decorator: `Its decorators (${names}) may register it with a framework.`,
    test: "A test runner may call it.",
    job: "It is an entry point: a queue runs it as a job, also for senders that are not linked.",
    schedule: "It is an entry point: a scheduler runs it.",
    event: "It is an entry point: it listens for an event, also from senders that are not linked.",
    rpc: "It is an entry point: clients outside the project may call it.",
    callback: "It is an entry point: its framework runs it as a callback.",
    route: "Clients outside the project may request it.",
  };
  return [sentences[caller.reason]];
}

/** What stands against "these are all", in one line. */
export function renderCaveat({ unresolved, mentions, unsearched, outsideCaller }: Unlinked): string {
  const counts = [
    unresolved.total > 0 && counted(unresolved.total, "unresolved use"),
    mentions.total > 0 && counted(mentions.total, "mention"),
    unsearched.total > 0 && `${counted(unsearched.total, "path")} not searched`,
  ].filter(Boolean);
  if (counts.length === 0 && outsideCaller === undefined) return "Not every name was searched for.";
  return [
    ...(counts.length > 0 ? [`Not in the graph: ${counts.join(", ")}.`] : []),
    ...renderOutsideCaller(outsideCaller),
  ].join(" ");
}

const MAX_NAMES = 4;
