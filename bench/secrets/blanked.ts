// Lists every line that blanking changes, with each blank between ⟦ and ⟧, for a reader to judge:
// `bun bench/secrets/blanked.ts CHECKOUTS [--only NAME,…]`, or `--project DIR`. With `--kept`, also the lines that give
// a string to a secret's name and are left as they are. It prints the secrets, so keep its output to yourself.

import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { languageNamed, languageOf } from "../../src/languages/registry.ts";
import type { TextRange } from "../../src/model/language.ts";
import { parseFile } from "../../src/parse/parse.ts";
import { textOrEmpty } from "../../src/scan/read.ts";
import { scanTree } from "../../src/scan/scan.ts";
import { holdsSettings, isManifestOrCatalog } from "../../src/text/secrets/settings-files.ts";
import { findSecrets } from "../../src/text/secrets.ts";
import { checkoutOf, type Pin } from "../checkouts.ts";
import projects from "./projects.json";

const PROJECTS: Readonly<Record<string, Pin>> = projects;
const SUSPECT =
  /(?:passw(?:or)?d|passphrase|secret|api_?key|token)["']?\]?\s*(?:[:=(,]|=>|:=)?\s*\(?["'][^"'\s]{4,}["']/i;
const MAX_FILE_LENGTH = 1_000_000;
const CONTEXT = 60;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kept: { type: "boolean" }, only: { type: "string" }, project: { type: "string" } },
});

if (values.project) await list(realpathSync(values.project));
else if (!positionals[0]) throw new Error("give a folder of checkouts, or --project");
else {
  for (const [name, pin] of Object.entries(PROJECTS)) {
    if (values.only?.split(",").includes(name) ?? true) await list(realpathSync(checkoutOf(positionals[0], name, pin)));
  }
}

async function list(root: string): Promise<void> {
  const totals = { files: 0, lines: 0, changed: 0 };
  for (const { path } of (await scanTree(root)).files) {
    const text = textOrEmpty(root, path);
    const secrets = text.length > MAX_FILE_LENGTH || text.includes("\0") ? undefined : await secretsOf(path, text);
    if (!secrets) continue;
    const lines = marked(text, secrets).split("\n");
    totals.files++;
    totals.lines += lines.length;
    for (const [at, line] of lines.entries()) {
      const column = line.includes("⟦") || !values.kept ? line.indexOf("⟦") : line.search(SUSPECT);
      if (column < 0) continue;
      totals.changed += Number(line.includes("⟦"));
      const excerpt = line.slice(Math.max(0, column - CONTEXT), column + 2 * CONTEXT).trim();
      console.log(`${basename(root)}/${path}:${at + 1}\t${excerpt}`);
    }
  }
  console.error(`${basename(root)}: ${totals.changed} of ${totals.lines} lines in ${totals.files} files`);
}

/** Nothing for a file of settings, whose values are all blanked. */
async function secretsOf(path: string, text: string): Promise<readonly TextRange[] | undefined> {
  const language = languageOf(path, text);
  if (!language) return holdsSettings(path) ? undefined : findSecrets(text);
  if (language.withholdsValues && !isManifestOrCatalog(path)) return undefined;
  return (await parseFile(path, text, language, languageNamed)).secrets;
}

function marked(text: string, secrets: readonly TextRange[]): string {
  const parts = secrets.map(
    ({ start, end }, at) =>
      text.slice(secrets[at - 1]?.end ?? 0, start) + text.slice(start, end).replace(/[^\r\n]+/g, "⟦$&⟧"),
  );
  return parts.join("") + text.slice(secrets.at(-1)?.end ?? 0);
}
