// Reads a Liquid template: what it defines, and the templates and assets that it uses.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { groupIn, type TwigTag, templateTags } from "../twig/tags.ts";

const RAW = wordSet("comment doc raw schema javascript stylesheet");
/** The tags that name a template, with the edge and the kind of folder that it is in. */
const USES = new Map<string, readonly [edge: string, place: string]>([
  ["render", ["renders", "snippets:"]],
  ["include", ["renders", "snippets:"]],
  ["include_relative", ["renders", "relative:"]],
  ["section", ["renders", "sections:"]],
  ["layout", ["extends", "layout:"]],
]);
/** A string, or a file name as Jekyll writes it. A bare word is a variable. */
const TEMPLATE = /^("[^"{\n]+"|'[^'{\n]+'|[\w./-]+\.(?:html|liquid|md)(?=\s|$))/d;
const THEME_BLOCK = /^["']block["'][\s\S]*?\btype:\s*["']([\w-]+)["']/d;
const ASSET = /["']([\w.-]+)["']\s*\|\s*asset_url\b/dg;
const NAME = /^["']?([\w-]+)/d;
const LINE = /^[ \t]*(#|\w+)[ \t]*(.*)/dgm;
const FRONT_LAYOUT = /^---\r?\n(?:(?!---)[^\n]*\n){0,100}?layout:[ \t]*["']?([\w./-]+)/d;

export function tokenizeLiquid(text: string): TokenMatch[] {
  const reader = new LiquidReader(text);
  reader.use(groupRange(FRONT_LAYOUT.exec(text), 1), "extends", "layout:");
  for (const tag of templateTags(text, /\{[%{]/, RAW)) {
    for (const each of tag.name === "liquid" ? linesOf(tag) : [tag]) reader.read(each);
  }
  return reader.matches;
}

/** Inside `{% liquid %}`, each line is a tag. */
function* linesOf(tag: TwigTag): Generator<TwigTag> {
  let isInComment = false;
  for (const match of tag.code.matchAll(LINE)) {
    const [, name = "", code = ""] = match;
    const { start } = groupIn(tag, match) as TextRange;
    const { start: codeStart, end } = groupIn(tag, match, 2) as TextRange;
    if (name === "comment" || name === "endcomment") isInComment = name === "comment";
    else if (!isInComment) yield { start, end, name, code, codeStart };
  }
}

class LiquidReader {
  readonly matches: TokenMatch[] = [];
  private readonly open: { readonly tag: TwigTag; readonly extent: { start: number; end: number } }[] = [];
  private readonly variables = new Set<string>();

  constructor(private readonly text: string) {}

  read(tag: TwigTag): void {
    const { name, code } = tag;
    const use = USES.get(name);
    if (name === "#") this.matches.push({ captures: { comment: tag } });
    else if (use) this.use(groupIn(tag, TEMPLATE.exec(code)), ...use);
    else if (name === "content_for") this.use(groupIn(tag, THEME_BLOCK.exec(code)), "renders", "blocks:");
    else if (name === `end${this.open.at(-1)?.tag.name}`) this.close(tag);
    else if (RAW.has(name) || name === "assign" || name === "capture" || name === "block") this.define(tag);
    if (name === "#" || !code.includes("asset_url")) return;
    for (const match of code.matchAll(ASSET)) this.use(groupIn(tag, match), "imports", "assets:");
  }

  use(name: TextRange | undefined, edge: string, place: string): void {
    if (!name) return;
    const source = place + textOf(this.text, name).replace(/["']/g, "");
    this.matches.push({ captures: { "expr.module": name }, settings: { edge, source } });
  }

  private define(tag: TwigTag): void {
    const { matches, variables } = this;
    const extent = { start: tag.start, end: tag.end };
    const name = groupIn(tag, NAME.exec(tag.code));
    const body = { start: tag.end - 1, end: tag.end };
    if (tag.name !== "assign") this.open.push({ tag, extent });
    if (tag.name === "comment" || tag.name === "doc") matches.push({ captures: { comment: extent } });
    else if (tag.name === "schema") {
      matches.push({ captures: { "definition.block": extent, body }, settings: { name: "schema" } });
    } else if (tag.name === "block") matches.push({ captures: { "definition.block": extent, name, body } });
    else if (name && !variables.has(textOf(this.text, name))) {
      variables.add(textOf(this.text, name));
      matches.push({ captures: { "definition.variable": extent, name } });
    }
  }

  private close(end: TwigTag): void {
    const { tag, extent } = this.open.pop() as (typeof this.open)[number];
    extent.end = end.end;
    if (tag.name !== "javascript") return;
    this.matches.push({
      captures: { embed: { start: tag.end, end: end.start } },
      settings: { language: "javascript" },
    });
  }
}
