// Senders and receivers: an edit redoes only the files that share its key, and a path crosses from one to the other.

import { expect, test } from "bun:test";
import { fixture } from "./support/fixture.ts";
import { graphOf } from "./support/graph.ts";
import { answer } from "./support/market.ts";

const FILES = {
  "bus.ts": "export const bus = new Emitter();\n",
  "names.ts": 'export enum EventName { Paid = "paid" }\n',
  "pay.ts": 'import { bus } from "./bus";\nexport function pay() { bus.emit("paid"); }\n',
  "ship.ts": 'import { bus } from "./bus";\nexport function ship() { bus.emit("sent"); }\n',
  "mail.ts": `import { bus } from "./bus";
import { EventName } from "./names";
function mail() {}
bus.on(EventName.Paid, mail);
`,
};

test.each([
  ["a sender", "pay.ts", '"paid"', '"other"', [], 1],
  ["the text of a constant", "names.ts", '"paid"', '"sent"', ["ship"], 4],
  ["a receiver's key", "mail.ts", "EventName.Paid", '"sent"', ["ship"], 3],
  ["a receiver's object", "mail.ts", "bus.on", "const own = new Emitter();\nown.on", [], 2],
  ["a receiver's body", "mail.ts", "mail() {}", "mail() { return; }", ["pay"], 1],
])("an edit of %s", async (_, path, before, after, senders, resolved) => {
  using project = fixture();
  for (const [each, text] of Object.entries(FILES)) project.write(each, text);
  const sendersIn = ({ edges }) =>
    edges.filter(({ evidence }) => evidence === "published event").map(({ source }) => source.name);
  expect(sendersIn(await graphOf(project))).toEqual(["pay"]);
  project.write(path, FILES[path].replace(before, after));
  const graph = await graphOf(project);
  expect(sendersIn(graph)).toEqual(senders);
  expect(graph.report.resolved).toBeLessThanOrEqual(resolved);
  expect(graph.exported).toBe((await graphOf(project, { clean: true })).exported);
});

test("a path leads to a function through the handler that is written in it", () => {
  using project = fixture()
    .write("bus.ts", FILES["bus.ts"])
    .write("pay.ts", FILES["pay.ts"])
    .write("watch.ts", 'import { bus } from "./bus";\nexport function watch() { bus.on("paid", () => {}); }\n');
  expect(answer(project, "path", "pay", "watch")).toContain('-event-> watch.on("paid")');
});
