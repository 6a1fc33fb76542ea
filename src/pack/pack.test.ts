// The packer on evidence that is written by hand, with no index. A fixture has one line for each record or detail:
//
//   record 30          a record of 30 tokens; `record 30 x4` is four of them, labelled from 1
//   detail 2 90 20     a detail of record 2, of 90 tokens or else of 20
//   window 1 200       a detail that is offered only when the packer asks for windows

import { expect, test } from "bun:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { readCursor } from "./cursor.ts";
import { pack } from "./pack.ts";

const BASIS = "a query on one state of the code";

/** Each word is one token. */
const words = (count: number) => " word".repeat(count);

function render({ used, budget, continuity = [], records, details, omitted, cursor }) {
  const footer = omitted > 0 ? [`omitted=${omitted} next=${cursor}`] : [];
  const items = [...records, ...details].map(({ size }) => `-${words(size - 2)}`);
  return [`used=${used}/${budget}`, ...continuity, ...items, ...footer].join("\n");
}

/** Packs one page, checks what holds of every packet, and returns its labels and the sizes of its details. */
function check(fixture: string, { budget = 600, intent = "locate", cursor = undefined, continuity = undefined } = {}) {
  const lines = fixture.split("\n").map((line) => line.trim().split(" "));
  const records = lines
    .filter(([type]) => type === "record")
    .flatMap(([, size, times = "x1"]) => Array(Number(times.slice(1))).fill(Number(size)))
    .map((size, at) => ({ type: "anchor", label: at + 1, size }));
  const detailsFor = (page, { withWindows }) =>
    lines
      .filter(([type]) => type === "detail" || (type === "window" && withWindows))
      .filter(([, label]) => page.some((record) => record.label === Number(label)))
      .map(([, , ...sizes]) => sizes.map((size) => ({ size: Number(size) })));
  const position = cursor ? readCursor(cursor, BASIS) : 0;
  const options = { budget, position, basis: BASIS, continuity, render, detailsFor };
  const packet = pack({ intent, records, chains: [] }, options);

  expect(packet.used).toBe(countTokens(`${render(packet)}\n`));
  expect(packet.used).toBeLessThanOrEqual(budget);
  for (const record of packet.records) expect(records).toContain(record);
  expect(position + packet.records.length + packet.omitted).toBe(records.length);
  const { used, omitted } = packet;
  const labels = packet.records.map(({ label }) => label);
  return { labels, details: packet.details.map(({ size }) => size), used, omitted, cursor: packet.cursor };
}

test("what fits is all there, with no cursor", () => {
  expect(check("record 20 x3\ndetail 1 30")).toMatchObject({ labels: [1, 2, 3], details: [30], cursor: undefined });
  expect(check("")).toMatchObject({ labels: [], omitted: 0, cursor: undefined });
});

test("every budget is kept; without source it is filled to within one record, and with source twelve anchors are enough", () => {
  for (let budget = 128; budget <= 2000; budget += 13) {
    const { used, labels } = check("record 17 x200\ndetail 1 40 9\nwindow 2 300 100 30", { budget });
    if (budget <= 600) expect(budget - used).toBeLessThanOrEqual(17 + 1);
    else expect(labels).toHaveLength(12);
  }
});

test("the ledger's lines count against the budget", () => {
  const continuity = [words(100)];
  expect(check("record 50 x9", { budget: 300 }).labels).toHaveLength(5);
  expect(check("record 50 x9", { budget: 300, continuity }).labels).toHaveLength(3);
});

test("a page ends at the first record that does not fit, although a later one would", () => {
  expect(check("record 60\nrecord 100\nrecord 5", { budget: 128 })).toMatchObject({ labels: [1], omitted: 2 });
});

test("a record that no page can hold is passed over and counted", () => {
  expect(check("record 500\nrecord 20", { budget: 128 })).toMatchObject({ labels: [2], omitted: 1, cursor: undefined });
  expect(check("record 500 x2", { budget: 128 })).toMatchObject({ labels: [], omitted: 2, cursor: undefined });
});

test("a detail is the first of its alternatives that fits, or absent", () => {
  expect(check("record 20\ndetail 1 700 300 10").details).toEqual([300]);
  expect(check("record 20\ndetail 1 700\ndetail 1 40").details).toEqual([40]);
});

test("records leave room for details, and get back what details do not use", () => {
  const bare = check("record 10 x100");
  const detailed = check("record 10 x100\ndetail 1 50\ndetail 100 5");
  expect(detailed.details).toEqual([50]);
  expect(bare.labels.length - detailed.labels.length).toBe(5);
});

test("windows come with a budget above the default or with inspect, and never in an overview", () => {
  const fixture = "record 10\nwindow 1 60";
  expect(check(fixture, { budget: 600 }).details).toEqual([]);
  expect(check(fixture, { budget: 601 }).details).toEqual([60]);
  expect(check(fixture, { budget: 128, intent: "inspect" }).details).toEqual([60]);
  expect(check(fixture, { budget: 2000, intent: "overview" }).details).toEqual([]);
});

test("most of a large budget goes to windows, however many records there are", () => {
  expect(check("record 10 x300\nwindow 1 1000", { budget: 2000 }).details).toEqual([1000]);
  expect(check("record 10 x300\nwindow 1 400", { intent: "inspect" }).details).toEqual([400]);
});

test("cursors give every record once and in order, as the budget changes from page to page", () => {
  const fixture = "record 12 x30\nrecord 70 x5\nrecord 9 x65\ndetail 31 40";
  const pages = [check(fixture, { budget: 128 })];
  while (pages.at(-1).cursor && pages.length < 100)
    pages.push(check(fixture, { budget: pages.length % 2 ? 300 : 128, cursor: pages.at(-1).cursor }));
  expect(pages.length).toBeGreaterThan(4);
  expect(pages.flatMap(({ labels }) => labels)).toEqual(Array.from({ length: 100 }, (_, at) => at + 1));
});

test("a cursor is refused for another query or another position", () => {
  const { cursor } = check("record 50 x20");
  expect(() => readCursor(cursor, "another query")).toThrow("cursor_stale");
  for (const altered of [`1${cursor}`, `-${cursor}`, "next"])
    expect(() => readCursor(altered, BASIS)).toThrow("cursor_stale");
});
