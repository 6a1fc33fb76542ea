// What is blanked in each language's source. A case is a file in which ⟦ and ⟧ enclose all that must be, and no more.

import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { languageNamed, languageOf } from "../src/languages/registry.ts";
import { parseFile } from "../src/parse/parse.ts";
import { blankRanges } from "../src/text/secrets/blanks.ts";
import { findSecrets } from "../src/text/secrets.ts";
import { parseFixture } from "./support/fixture.ts";

const CASES = [...parseFixture(readFileSync(join(import.meta.dir, "secrets-in-code.txt"), "utf8"))];

async function parsed(path: string, text: string) {
  const language = languageOf(path, text);
  return language ? parseFile(path, text, language, languageNamed) : { secrets: findSecrets(text) };
}

test.each(CASES)("%s has its secrets blanked, and nothing else", async (path, written) => {
  for (const marked of [written, written.replaceAll("\n", "\r\n")]) {
    const text = marked.replace(/[⟦⟧]/g, "");
    const file = await parsed(path, text);
    expect(blankRanges(text, file.secrets, "█")).toBe(marked.replace(/⟦[^⟧]*⟧/g, "█"));
    expect(JSON.stringify(file)).not.toMatch(/zq9|hunter/i);
  }
});

test.each(CASES)("%s keeps no secret when it is newer than the index", (path, marked) => {
  const text = marked.replace(/[⟦⟧]/g, "");
  const secrets = findSecrets(text, undefined, languageOf(path, text)?.secretsIn?.(text));
  expect(blankRanges(text, secrets)).not.toMatch(/zq9|hunter/i);
});
