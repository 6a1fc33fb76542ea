// Recall and call edges on a small application in TypeScript, Python and Go, through the built binary. The application
// and its labels are a model's own. A comment `-> Target` gives the callee of its line's one call into the application,
// so every other certain call is a wrong one.

import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anchorsIn } from "../../bench/recall/tasks.ts";
import { fixture, parseFixture } from "../support/fixture.ts";

const LABEL = / +(?:\/\/|#) -> (\S+)$/gm;
const labelled = readFileSync(join(import.meta.dir, "library.fixture"), "utf8");
/** Comments are searched, so the labels are taken out. */
const project = fixture(labelled.replace(LABEL, ""));
afterAll(() => project[Symbol.dispose]());

/** A default packet would hold a good part of so small an application; this budget holds about six anchors. */
const BUDGET = "160";
/** Both are callees of `return_book`. Lower it when the ranker finds more. */
const MISSES_TODAY = 2;
const QUESTIONS: Record<string, string[]> = {
  "how is an ISBN validated": ["hasValidChecksum"],
  "how are search results scored and ordered": ["searchCatalog", "web/src/catalog/search.ts#relevance"],
  "where are accents removed": ["web/src/catalog/search.ts#normalize"],
  "how does a member sign in": ["signIn", "Member.verify", "Directory.find"],
  "a card gets locked after too many failed attempts": ["Member.isLockedOut", "Member.verify"],
  "when does a session expire": ["Session.verify"],
  "Error: not a valid ISBN: 978-1": ["Shelf.add"],
  "what happens when a book is returned": ["Counter.return_book", "overdue_fine", "LoanBook.close"],
  "how much is charged for a late book": ["overdue_fine"],
  "ValueError: a loan can be renewed only twice": ["Loan.extend"],
  "renewing fails when somebody has reserved the book": ["Counter.renew"],
  "discount for children": ["ChildAccount.charge"],
  "tests of the maximum fine": ["test_overdue_fine_is_capped_at_the_maximum"],
  "how are reminders sent": ["Dispatch", "Courier.Deliver"],
  "retry after a failed delivery": ["Courier.Deliver"],
  "long SMS messages are shortened": ["notify/channel/channel.go#Trim"],
  "no reminders at night": ["isQuietHour"],
  "HoldQueue.get": ["HoldQueue.get"],
};

const records = project
  .run(["export"])
  .stdout.trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const symbols = new Map(records.filter(({ type }) => type === "symbol").map((symbol) => [symbol.id, symbol]));
const fullName = ({ path, qualifiedName }) => `${path}#${qualifiedName}`;

function symbolNamed(name: string) {
  const named = [...symbols.values()].filter((symbol) => symbol.qualifiedName === name || fullName(symbol) === name);
  expect(named, name).toHaveLength(1);
  return named[0];
}

function labelledCalls(): Set<string> {
  const calls = [...parseFixture(labelled)].flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) =>
        [...line.matchAll(LABEL)].map(([, target]) => `${path}:${at + 1} ${fullName(symbolNamed(target))}`),
      ),
  );
  expect(calls.length).toBeGreaterThan(40);
  return new Set(calls);
}

const certainCalls = new Set(
  records
    .filter(({ type, kind, certain }) => type === "edge" && kind === "calls" && certain)
    .map(({ from, to, line }) => `${symbols.get(from).path}:${line} ${fullName(symbols.get(to))}`),
);

test("precision: every certain call is a labelled one", () => {
  expect([...certainCalls.difference(labelledCalls())]).toEqual([]);
});

test("edge recall: every labelled call has a certain edge", () => {
  expect([...labelledCalls().difference(certainCalls)]).toEqual([]);
});

test("recall: one small packet holds the gold definitions", () => {
  const misses = Object.entries(QUESTIONS).flatMap(([query, gold]) => {
    const anchors = [...anchorsIn(project.run(["context", query, "--token-budget", BUDGET]).stdout).values()];
    // The benchmark's rule would let a whole class of this size count for one of its methods.
    const isFound = ({ path, start, end }) =>
      anchors.some((anchor) => anchor.path === path && anchor.start === start && anchor.end === end);
    return gold.filter((name) => !isFound(symbolNamed(name))).map((name) => `${query}: ${name}`);
  });
  expect(misses.length, misses.join("\n")).toBeLessThanOrEqual(MISSES_TODAY);
}, 120_000);
