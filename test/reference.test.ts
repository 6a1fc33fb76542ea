import { expect, test } from "bun:test";
import { REFERENCE_PATH, renderReference } from "../scripts/reference.ts";

test("docs/reference.md is current; `bun scripts/reference.ts` writes it", async () => {
  expect(await Bun.file(REFERENCE_PATH).text()).toBe(await renderReference());
});
