// Tokenizers read files in the middle of an edit, so no text may make them throw or capture outside it.

import { expect, test } from "bun:test";
import { LANGUAGES, languageNamed, languageOf } from "../../../src/languages/registry.ts";
import { parseFile } from "../../../src/parse/parse.ts";
import { casesOf } from "../../support/conformance.ts";
import { parseFixture } from "../../support/fixture.ts";

const IDS = ["pascal", "vbnet", "cfml", "cobol"];
const ROUNDS = 60;

for (const language of LANGUAGES.filter(({ id }) => IDS.includes(id))) {
  test(`${language.id} reads files with pieces cut out or repeated`, async () => {
    let seed = 1;
    const below = (limit: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    const files = casesOf(language.id).flatMap((each) => [...parseFixture(each.files)]);
    for (const [path, whole] of files.filter(([name]) => languageOf(name) === language)) {
      for (let round = 0; round < ROUNDS; round++) {
        const text = whole.slice(0, below(whole.length)) + whole.slice(below(2 * whole.length));
        const { symbols } = await parseFile(path, text, language, languageNamed);
        const lineCount = text.split("\n").length;
        expect(symbols.filter(({ start, end }) => start > end || end > lineCount)).toEqual([]);
      }
    }
  }, 60_000);
}
