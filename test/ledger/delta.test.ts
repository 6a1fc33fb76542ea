// Delta delivery, the lift for edited files, and the counters.

import { expect, test } from "bun:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { callerOf } from "../../src/agents/hooks/identity.ts";
import { callTool, type Fixture, fixture } from "../support/fixture.ts";
import { hook, ingest } from "../support/hooks.ts";

const BILLING = `
//- /invoice.ts
import { invoiceTax } from "./tax";
export function invoiceTotal(lines: number[]) {
  return invoiceSubtotal(lines) + invoiceTax(lines);
}
export function invoiceSubtotal(lines: number[]) {
  return lines.reduce((total, line) => total + line, 0);
}
//- /tax.ts
export function invoiceTax(lines: number[]) {
  return lines.length * 0.2;
}
`;
const query = "invoice total and tax";

function ask(project: Fixture, session: string, ...more: string[]) {
  return project.run(["context", query, "--source-harness", "x", "--session-id", session, ...more]).stdout;
}

test("what a session has is left out, until it changes or all is asked for", () => {
  using project = fixture(BILLING);
  const full = project.run(["context", query]).stdout;
  expect(project.run(["context", query]).stdout).toBe(full);
  expect(ask(project, "a")).toBe(full);
  const delta = ask(project, "a");
  expect(delta).toMatch(/^C1 .*\nSent before: A1 invoice\w+, A2 invoice\w+, \d more \(delivery=full repeats\)\n$/);
  expect(delta).toContain(`used=${countTokens(delta)}/`);
  expect(ask(project, "b")).toBe(full);
  expect(ask(project, "a", "--delivery", "full")).toBe(full);

  project.write("tax.ts", project.read("tax.ts").replace("0.2", "0.25"));
  expect(ask(project, "a").match(/@ .*/g)).toEqual(["@ tax.ts:1-3"]);
  expect(ask(project, "a", "--intent", "inspect")).toContain("return invoiceSubtotal(lines)");
  expect(project.run(["context", query, "--session-id", "a"]).status).toBe(2);
});

test("a sub-agent and a compacted session get everything, in any project", async () => {
  using project = fixture(BILLING).initGit();
  using other = fixture(BILLING);
  await using client = await project.connect();
  const isFull = async (more: object, input = {}) => {
    const call = { hook_event_name: "PreToolUse", tool_name: "mcp__spectra__spectra_context", ...more };
    const { hookSpecificOutput } = JSON.parse(
      hook(project, "claude", { ...call, tool_input: { query, ...input } }).stdout,
    );
    expect(Object.keys(hookSpecificOutput)).toEqual(["hookEventName", "updatedInput"]);
    return (await callTool(client, "spectra_context", hookSpecificOutput.updatedInput)).text.includes("@ tax.ts");
  };
  const elsewhere = { projectPath: other.root };
  expect([await isFull({}), await isFull({}), await isFull({ agent_id: "b" })]).toEqual([true, false, true]);
  expect([await isFull({}, elsewhere), await isFull({}, elsewhere)]).toEqual([true, false]);
  hook(project, "claude", { hook_event_name: "PreCompact" });
  expect([await isFull({}), await isFull({}, elsewhere)]).toEqual([true, true]);
});

test("a model's own word for its session is not taken", () => {
  const given = { harness: "x", sessionId: "guess" };
  for (const client of ["claude-code", "codex-mcp-client", "gemini-cli-mcp-client", "opencode"]) {
    expect(callerOf(client, {}, given)).toBeUndefined();
  }
  const meta = { sessionId: "s", windowId: "t:1" };
  expect(callerOf("codex-mcp-client", meta, given)).toEqual({ harness: "codex", sessionId: "s", scope: "t:1" });
  expect(callerOf("own-harness", {}, given)).toBe(given);
});

test("receipts that cannot be read or written cost no evidence", () => {
  using project = fixture(BILLING).initGit().write(".git/spectra/state.db", "damaged ".repeat(99));
  expect([ask(project, "a"), ask(project, "a")]).toEqual(Array(2).fill(expect.stringContaining("@ tax.ts")));
});

test("an edited file wins a tie, and not against a better match", () => {
  const twin = "export function parseHeader(text: string) {\n  return text.trim();\n}\n";
  using project = fixture().write("a.ts", twin).write("b.ts", twin).write("c.ts", twin.replace("Header", "Body"));
  const best = () => /^A1 .* @ (.*):/m.exec(project.run(["context", "parse the header"]).stdout)?.[1];
  ingest(project, { type: "edit_observed", paths: ["c.ts"] });
  expect(best()).toBe("a.ts");
  ingest(project, { type: "edit_observed", paths: ["b.ts"] });
  expect(best()).toBe("b.ts");
});

test("the counters hold what was sent, and can be turned off and reset", () => {
  using project = fixture(BILLING);
  const stats = (...more: string[]) => JSON.parse(project.run(["stats", "--json", ...more]).stdout);
  project.run(["context", query], { env: { SPECTRA_METRICS: "off" } });
  expect(stats().context_calls).toBe(0);
  const [full = 0, delta = 0] = [ask(project, "a"), ask(project, "a")].map((text) => countTokens(text));
  expect(stats()).toMatchObject({
    context_calls: 2,
    context_tokens: full + delta,
    delta_calls: 1,
    delta_tokens_saved: full - delta,
  });
  expect(project.run(["stats"]).stdout).toMatch(/Context packets +2 /);
  expect([stats("--reset").context_calls, stats().context_tokens]).toEqual([0, 0]);
});
