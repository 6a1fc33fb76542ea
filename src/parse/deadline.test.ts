import { afterEach, expect, mock, spyOn, test } from "bun:test";
import { languageNamed, languageOf } from "../languages/registry.ts";
import type { Language } from "../model/language.ts";
import { ParseTimeout } from "./deadline.ts";
import { parseFile } from "./parse.ts";

afterEach(() => mock.restore());

/** Parses a small file on clocks that move on by this much each time they are read. */
async function parseWithClocks({ wallMs, cpuMs }: { wallMs: number; cpuMs: number }): Promise<string[]> {
  let [wall, cpu] = [0, 0];
  spyOn(performance, "now").mockImplementation(() => ++wall * wallMs);
  spyOn(process, "cpuUsage").mockImplementation(() => ({ user: ++cpu * cpuMs * 1000, system: 0 }));
  const { symbols } = await parseFile("a.ts", "function f() {}", languageOf("a.ts") as Language, languageNamed);
  return symbols.map(({ name }) => name);
}

test("a pause of the process does not count against a file", async () => {
  expect(await parseWithClocks({ wallMs: 60_000, cpuMs: 1 })).toEqual(["a.ts", "f"]);
});

test("the work of other threads does not shorten a file's time", async () => {
  expect(await parseWithClocks({ wallMs: 1, cpuMs: 60_000 })).toEqual(["a.ts", "f"]);
});

test("a file that keeps the parser busy past the limit is given up", async () => {
  await expect(parseWithClocks({ wallMs: 60_000, cpuMs: 60_000 })).rejects.toBeInstanceOf(ParseTimeout);
});
