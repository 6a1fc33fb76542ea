// Shows where a language's grammar fails on the sweep's repositories, the costliest files first.
//   bun bench/sweep/errors.ts CHECKOUTS ID [--only NAME,…] [--languages ID,…]

import { join } from "node:path";
import { parseArgs } from "node:util";
import { languageNamed, languageOf } from "../../src/languages/registry.ts";
import type { GrammarReader } from "../../src/model/language.ts";
import { loadGrammar } from "../../src/parse/grammars.ts";
import { breakdownsOf, failureIn, outermostErrors } from "../../src/parse/recovery/breakdowns.ts";
import { textOrEmpty } from "../../src/scan/read.ts";
import { git } from "../checkouts.ts";
import { chooseProjects, PROJECT_FLAGS } from "./projects.ts";

interface BrokenFile {
  /** The characters that the parser gave up, before any recovery. */
  readonly cost: number;
  readonly description: string;
}

/** How many characters are shown on each side of a failure. */
const CONTEXT = 50;

const { values, positionals } = parseArgs({ allowPositionals: true, options: PROJECT_FLAGS });
const language = languageNamed(positionals[1] ?? "");
if (!language || !("grammar" in language.reader))
  throw new Error("the second argument must be the id of a language that has a grammar");

const broken: BrokenFile[] = [];
for (const { name, root } of chooseProjects(positionals[0], values)) {
  for (const path of git(root, "ls-files", "-z").split("\0")) {
    const text = languageOf(path) ? textOrEmpty(root, path) : "";
    if (text === "" || languageOf(path, text) !== language) continue;
    const found = await examine(join(name, path), text, language.reader);
    if (found) broken.push(found);
  }
}
for (const { cost, description } of broken.sort((a, b) => b.cost - a.cost)) console.log(`${cost} ${description}`);
console.log(`${broken.length} files have syntax errors.`);

/** The excerpt is of the masked text, which is what the grammar saw. */
async function examine(path: string, text: string, reader: GrammarReader): Promise<BrokenFile | undefined> {
  const masked = reader.mask?.(text) ?? text;
  const tree = (await loadGrammar(reader)).parser.parse(masked);
  try {
    if (!tree?.rootNode.hasError) return undefined;
    const breakdowns = breakdownsOf(tree, masked);
    // A missing token that the grammar hides has no node.
    const at = failureIn(breakdowns[0]?.errors[0] ?? outermostErrors(tree)[0] ?? tree.rootNode, 0);
    const excerpt = `${masked.slice(Math.max(0, at - CONTEXT), at)}‹here›${masked.slice(at, at + CONTEXT)}`;
    return {
      cost: breakdowns.reduce((sum, { start, end }) => sum + end - start, 0),
      description: `${path}:${text.slice(0, at).split("\n").length}\n  ${excerpt.replace(/\s+/g, " ")}`,
    };
  } finally {
    tree?.delete();
  }
}
