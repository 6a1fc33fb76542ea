// Terms, the source that a packet spends its budget on, and queries that are only anchors.

import { expect, test } from "bun:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { callTool, fixture } from "./support/fixture.ts";
import { answer } from "./support/market.ts";

const filler = (count, name) =>
  Array.from({ length: count }, (_, at) => `    state.${name}${at} = step(${at});`).join("\n");

const ACCOUNTS = `
//- /src/guard.ts
export class Guard {
  computeLockout(failures: number) {
    if (failures < 5) return 0;

\treturn 2 ** failures;
  }
}
//- /src/login.ts
import { Guard } from "./guard";
export function signIn(guard: Guard, user) {
  if (guard.computeLockout(user.failures) > 0) throw new Error("Come back in a little while");
  return user;
}
//- /src/people.ts
/** People who guess their words too often are listed here, to be shut out of the forum. */
export function listPeople(people) {
  return people.filter((each) => each.isListed);
}
//- /src/long.ts
export function migrate(state) {
  if (state.isOld) {
${filler(150, "before")}
  }
  for (const row of state.rows) {
    if (row.isOrphan) {
      quarantine(row);
    }
  }
  if (state.isNew) {
${filler(150, "after")}
  }
}
`;
const QUESTION = "where are people shut out after guessing too often";

test("a term finds what the question's words do not, and its source is exact and whole", () => {
  using project = fixture(ACCOUNTS);
  expect(answer(project, "context", QUESTION)).toMatch(/^C1 .*\/600\n(?:.*\n)?A1 listPeople/);
  const text = answer(project, "context", QUESTION, "--terms", "computeLockout,attempts");
  expect(text).toMatch(/^C1 .*\/2000$/m);
  expect(text).toContain(
    "Guard.computeLockout @ src/guard.ts:2-6\n2   computeLockout(failures: number) {\n3     if (failures < 5) return 0;\n4\n5 \treturn 2 ** failures;\n6   }\n",
  );
});

test("a near miss helps, and a wrong guess costs nothing", () => {
  using project = fixture(ACCOUNTS);
  expect(answer(project, "context", QUESTION, "--terms", "lockoutDuration")).toContain(
    "3     if (failures < 5) return 0;",
  );
  const names = (...args) =>
    JSON.parse(answer(project, "context", "how does a user sign in", "--json", ...args)).anchors.map(
      ({ name }) => name,
    );
  expect(names("--terms", "OAuthDance zebraCrossing")[0]).toBe(names()[0]);
  expect(answer(project, "context", "how does a user sign in", "--terms", "OAuthDance")).not.toMatch(
    /match|OAuthDance/,
  );
});

test("terms are text, whatever they hold", () => {
  using project = fixture(ACCOUNTS);
  const terms = `"a" OR * NEAR( '); DROP-- ^ \\ 007 __proto__ 锁定 computeLockout()`;
  expect(answer(project, "context", QUESTION, "--terms", terms)).toContain("Guard.computeLockout");
  expect(answer(project, "context", QUESTION, "--terms", " ")).toContain("/600");
});

test("every tool that asks a question takes terms, as text or as a list", async () => {
  using project = fixture(ACCOUNTS);
  await using client = await project.connect({ env: { SPECTRA_MCP_TOOLS: "all" } });
  for (const name of ["context", "brief", "explore"]) {
    const { text } = await callTool(client, `spectra_${name}`, {
      query: QUESTION,
      terms: ["computeLockout", "attempts"],
    });
    expect(text).toContain("3     if (failures < 5) return 0;");
  }
  const map = (terms) => callTool(client, "spectra_map", { query: QUESTION, terms, format: "mermaid" });
  expect((await map("computeLockout")).text).toMatch(/N[12] Guard.computeLockout/);
  expect((await map("")).text).not.toMatch(/N[12] Guard.computeLockout/);
});

test("a long definition is cut around what decides, with the blocks that hold it", () => {
  using project = fixture(ACCOUNTS);
  const text = answer(
    project,
    "context",
    "where are orphan rows put in quarantine",
    "--terms",
    "quarantine",
    "--token-budget",
    "700",
  );
  expect(text).toContain("1 export function migrate(state) {\n");
  expect(text).toContain(
    "154   for (const row of state.rows) {\n155     if (row.isOrphan) {\n156       quarantine(row);\n157     }\n158   }\n",
  );
  expect(text).toContain("\n...\n");
  expect(countTokens(`${text}\n`)).toBeLessThanOrEqual(700);
});

test("a plain answer stops early", () => {
  using project = fixture(ACCOUNTS);
  const text = answer(project, "context", "computeLockout", "--terms", "lockout");
  expect(text).toContain("5 \treturn 2 ** failures;");
  expect(countTokens(text)).toBeLessThan(300);
});

test("exact text beats a similar name, and its line is shown", () => {
  using project = fixture(`
//- /get.go
package m
// RetryLimit returns the retry limit value.
func (o Options) RetryLimit() int { return o.n }
//- /defaults.go
package m
type Options struct{ n int }
func fill(m map[string]int) {
	m["WORKERS"] = 16
	m["RETRY_LIMIT"] = 60
}
`);
  expect(answer(project, "context", "what is the default value of RETRY_LIMIT")).toMatch(
    /A1 fill.*\n5 \tm\["RETRY_LIMIT"\] = 60\n/,
  );
});

test("a message leads through its label to the code that raises it, whatever was put into it", () => {
  using project = fixture(`
//- /errors.py
MESSAGES = {
    "too_heavy": "Parcel weighs more than allowed: {} kg",
}
//- /scale.py
def check(parcel):
    if parcel.kg > 30:
        fail("too_heavy")
//- /weights.py
def parcel_weight_allowed(parcel):
    return parcel.weighs_more
`);
  const text = answer(project, "context", 'who raises "Parcel weighs more than allowed: 31 kg"?');
  expect(text).toMatch(/^A[12] check.*\n3 +fail\("too_heavy"\)$/m);
});

test("a label leads through its nested key to the block of the template that shows it", () => {
  using project = fixture(`
//- /go.mod
module shop
//- /locales/en.json
{
  "cart": {
    "empty_all": "Remove every parcel"
  }
}
//- /templates/cart.html
{{ define "toolbar" }}
<button>{{ t "cart.empty_all" }}</button>
{{ end }}
//- /parcels.go
package shop

func RemoveParcel(every []string) {}
`);
  const text = answer(project, "context", 'where does "Remove every parcel" come from');
  expect(text).toMatch(/^A1 toolbar @ templates\/cart.html:1-3\n2 <button>/m);
  expect(text).not.toMatch(/^A\d .*empty_all"/m);
});

test("a constant that a term names is shown with its value", () => {
  using project = fixture(`
//- /limits.ts
export const PAUSE_MS = 4500;
//- /feed.ts
export function refreshLiveFeed(feed) {
  return feed.pullLatestVisitors();
}
`);
  const text = answer(
    project,
    "context",
    "how does the live feed pull the latest visitors",
    "--terms",
    "PAUSE_MS refreshLiveFeed",
  );
  expect(text).toContain("1 export const PAUSE_MS = 4500;");
});

test("a flow's steps come in call order, each with its source or its call of the next", () => {
  using project = fixture(`
//- /a.ts
import { reserveSeat } from "./b";
export function onBookClicked(ticket) {
  track(ticket);
  return reserveSeat(ticket);
}
//- /b.ts
import { writeTicketRow } from "./c";
export function reserveSeat(ticket) {
  check(ticket.seat);
  return writeTicketRow(ticket);
}
//- /c.ts
export function writeTicketRow(ticket) {
  log(ticket);
  return database.insert(ticket);
}
`);
  const text = answer(project, "context", "how does a booked ticket reach the database", "--terms", "writeTicketRow");
  expect(text.match(/^A\d \w+/gm).map((line) => line.slice(3))).toEqual([
    "onBookClicked",
    "reserveSeat",
    "writeTicketRow",
  ]);
  expect(text).toContain("4   return reserveSeat(ticket);");
  expect(text).toContain("4   return writeTicketRow(ticket);");
});

test("sibling implementations take one place", () => {
  const kinds = ["Csv", "Xml", "Pdf", "Ods", "Tsv", "Ics"];
  const classes = kinds.map(
    (kind) =>
      `//- /${kind}.ts\nimport type { Exporter } from "./base";\nexport class ${kind} implements Exporter {\n  exportReport(report) {\n    return report.rows;\n  }\n}\n`,
  );
  using project = fixture(
    `//- /base.ts\nexport interface Exporter { exportReport(report): void }\n${classes.join("")}`,
  );
  const text = answer(project, "context", "where are a report's rows exported");
  expect(text.match(/^A\d+ (?!Exporter)\w+\.exportReport/gm).length).toBeLessThanOrEqual(2);
  expect(text).toMatch(/\(\+[45] like it\)/);
  expect(answer(project, "context", "where are a report's rows exported as ods")).toContain("A1 Ods.exportReport");
});

test("a query that is only anchors reads those ranges", () => {
  using project = fixture(ACCOUNTS).write("my notes/a b.txt", "one\ntwo\n").write("keys.yml", "token: hunter2\n");
  expect(
    answer(project, "context", "src/guard.ts:3-5, login.ts:4 my notes/a b.txt:2-9 keys.yml:1-1 gone.ts:1-2")
      .split("\n")
      .slice(1),
  ).toEqual([
    "Not every range could be read. Not in the code: gone.ts:1-2.",
    "Guard.computeLockout @ src/guard.ts:3-5",
    "3     if (failures < 5) return 0;",
    "4",
    "5 \treturn 2 ** failures;",
    "signIn @ src/login.ts:4-4",
    "4   return user;",
    "file @ my notes/a b.txt:2-2",
    "2 two",
    "key token @ keys.yml:1-1",
    "1 token: «hidden by spectra»",
  ]);
});

test("the pages of a long range hold each line once", () => {
  using project = fixture(ACCOUNTS);
  const numbers = [];
  for (let cursor = []; cursor !== undefined; ) {
    const text = answer(project, "context", "src/long.ts:1-311", "--token-budget", "1000", ...cursor);
    expect(countTokens(`${text}\n`)).toBeLessThanOrEqual(1000);
    numbers.push(...text.match(/^\d+/gm).map(Number));
    const next = /next=(\S+)/.exec(text)?.[1];
    expect(text.includes("\n...\nomitted=")).toBe(next !== undefined);
    cursor = next && ["--cursor", next];
  }
  expect(numbers).toEqual(Array.from({ length: 311 }, (_, at) => at + 1));
});

test("no line of source is sent twice in a session, unless it has changed", () => {
  using project = fixture(ACCOUNTS);
  const ask = (...args) => answer(project, "context", ...args, "--source-harness", "h", "--session-id", "s");
  const lines = (text) => text.match(/^\d+ .*/gm) ?? [];
  const first = lines(ask("src/long.ts:150-160"));
  const second = ask("where are orphan rows put in quarantine", "--terms", "quarantine");
  expect(second).toMatch(/migrate \(\d+ lines sent before\)/);
  expect(lines(second).filter((line) => first.includes(line))).toEqual([]);
  expect(lines(ask("src/long.ts:150-160"))).toEqual([]);
  project.write("src/long.ts", project.read("src/long.ts").replace("quarantine(row)", "drop(row)"));
  expect(lines(ask("src/long.ts:150-160"))).toEqual(["156       drop(row);"]);
});
