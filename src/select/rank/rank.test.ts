// What must rank above what. The two symbols of a case differ in one respect, so that it holds for any sensible weights.
// A case starts with lines `query => better > worse`, where a symbol is `name` or `path#name`, and `*` is all others.
// In a query, ` | ` is a line break.

import { expect, test } from "bun:test";
import { fixture } from "../../../test/support/fixture.ts";
import { withSources } from "../../operations/workspace/sources.ts";
import { openWorkspace } from "../../operations/workspace/workspace.ts";
import { syncIndex } from "../../sync/sync.ts";
import { type RankOptions, rank } from "./rank.ts";

async function check(text: string, options?: RankOptions) {
  const at = text.search(/^ *\/\/- \//m);
  using project = fixture(text.slice(at));
  const workspace = await openWorkspace(project.root);
  using _ = { [Symbol.dispose]: () => workspace.index.close() };
  await syncIndex(workspace.project, workspace.index);
  for (const line of text.slice(0, at).trim().split("\n")) {
    const [, query, better, worse] = /^\s*(.+) => (\S+) > (\S+)$/.exec(line);
    withSources(workspace, (sources) => {
      const { ranked } = rank(sources, query.replaceAll(" | ", "\n"), options);
      const bestOf = (isMeant) => Math.max(...ranked.filter(({ symbol }) => isMeant(symbol)).map(({ score }) => score));
      const is = (name) => (symbol) => [symbol.name, `${symbol.path}#${symbol.name}`].includes(name);
      // A misspelt loser would lose to anything.
      if (worse !== "*") expect(sources.reader.named([worse.split("#").at(-1)]).some(is(worse)), line).toBe(true);
      // Scores are compared, since the order settles a tie by path.
      const rival = bestOf(worse === "*" ? (symbol) => !is(better)(symbol) : is(worse));
      expect(bestOf(is(better)), line).toBeGreaterThan(rival);
    });
  }
}

test("a name, in any case style, beats a function that repeats its words", () =>
  check(`
    parseHeader => parseHeader > *
    parse_header => parseHeader > *
    //- /a.ts
    export function parseHeader(text) { return text.split(":"); }
    //- /b.ts
    /** Will parse a header, then parse the next header. */
    export function readAll(header, parse) {
      const first = parse(header.first);
      const second = parse(header.second);
      return [first, second, parse(header.last)];
    }
  `));

test("an owner, a path or a line chooses among namesakes", () =>
  check(`
    Disk.save => a.ts#save > b.ts#save
    Cloud.save => b.ts#save > a.ts#save
    save in a.ts => a.ts#save > b.ts#save
    b.ts:2 => b.ts#save > *
    //- /a.ts
    export class Disk {
      save(item) { return item; }
    }
    //- /b.ts
    export class Cloud {
      save(item) { return item; }
    }
  `));

test("more of the query's words beat fewer, and a rare word beats a common one", () =>
  check(`
    refund the coupon => both > rare
    refund the order => rare > common
    //- /a.ts
    export function both(x) { return x.refund + x.coupon; }
    //- /b.ts
    export function rare(x) { return x.refund + x.weight; }
    //- /c.ts
    export function common(x) { return x.order + x.weight; }
    ${[1, 2, 3, 4, 5].map((n) => `//- /other${n}.ts\n    export function other(x) { return x.order + x.size; }`).join("\n    ")}
  `));

test("a word is found in a comment, in another form and abbreviated", () =>
  check(`
    parcel tariffs => commented > plain
    parcel validating => inflected > plain
    parcel configuration => abbreviated > plain
    //- /a.ts
    export function plain(x) { return x.parcel + x.width; }
    //- /b.ts
    /** By tariff. */
    export function commented(x) { return x.parcel + x.width; }
    //- /c.ts
    export function inflected(x) { return x.parcel + x.validated; }
    //- /d.ts
    export function abbreviated(x) { return x.parcel + x.cfg; }
  `));

test("the query's own word beats a synonym, which beats nothing", () =>
  check(`
    delete a parcel => same > synonym
    delete a parcel => synonym > neither
    //- /a.ts
    export function neither(x) { return x.paint(x.parcel); }
    //- /b.ts
    export function synonym(x) { return x.remove(x.parcel); }
    //- /c.ts
    export function same(x) { return x.delete(x.parcel); }
  `));

test("source beats tests, examples and vendored code, unless tests are asked for", () =>
  check(`
    rounding of prices => src/a.ts#apply > *
    tests for the rounding of prices => src/a.spec.ts#apply > src/a.ts#apply
    ${["src/a.ts", "src/a.spec.ts", "examples/a.ts", "vendor/a.ts"]
      .map((path) => `//- /${path}\n    export function apply(price) { return Math.round(price); }`)
      .join("\n    ")}
  `));

test("a quoted message beats the same words in another order", () =>
  check(`
    "card was declined by issuer" => exact > shuffled
    //- /a.ts
    export function shuffled() { throw new Error("issuer was declined by card"); }
    //- /b.ts
    export function exact() { throw new Error("card was declined by issuer"); }
  `));

test("a stack trace leads with its innermost frame, at whichever end the runtime prints it", () =>
  check(`
    TypeError: boom |     at inner (/app/a.js:2:3) |     at outer (/app/a.js:1:3) => a.js#inner > *
    Traceback (most recent call last): |   File "/app/b.py", line 1, in outer |   File "/app/b.py", line 2, in inner | KeyError: 1 => b.py#inner > *
    //- /a.js
    function outer(x) { return inner(x); }
    function inner(x) { return x.y.z; }
    //- /b.py
    def outer(x): return inner(x)
    def inner(x): return x[1]
  `));

test("a report's first line counts for more than its body", () =>
  check(`
    Wrong invoice | It began after we changed the voucher. => first > second
    Wrong voucher | It began after we changed the invoice. => second > first
    //- /a.ts
    export function first(x) { return x.invoice; }
    //- /b.ts
    export function second(x) { return x.voucher; }
  `));

test("of two equal matches, the one that the best match calls wins", () =>
  check(`
    settle the invoice balance => c.ts#called > b.ts#alone
    //- /a.ts
    import { called } from "./c";
    export function settleInvoice(invoice) { return called(invoice.balance); }
    //- /b.ts
    export function alone(x) { return x.balance; }
    //- /c.ts
    export function called(x) { return x.balance; }
  `));

test("a question about configuration favours the key", () =>
  check(`
    where is the retry limit configured => retry.yml#outbound_mail_retry_limit > retry.py#outbound_mail_retry_limit
    //- /retry.yml
    outbound_mail_retry_limit: 3
    //- /retry.py
    outbound_mail_retry_limit = 3
  `));

test("a file that was edited lately settles a tie, and does not beat a better match", () =>
  check(
    `
    parcel weight => b.ts#weigh > a.ts#weigh
    parcel tariff zone => price > b.ts#weigh
    //- /a.ts
    export function weigh(x) { return x.parcel.weight; }
    //- /b.ts
    export function weigh(x) { return x.parcel.weight; }
    //- /c.ts
    export function price(x) { return x.parcel.tariff[x.zone]; }
  `,
    { edited: ["b.ts"] },
  ));
