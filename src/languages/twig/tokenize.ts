// Reads a Twig template: its blocks and macros, and the templates that it extends, includes and imports.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { groupIn, type TwigTag, templateTags } from "./tags.ts";

interface Open {
  readonly tag: string;
  readonly extent: { readonly start: number; end: number };
  /** A block's name. */
  readonly name?: TextRange;
  /** The template whose blocks are overridden here. */
  readonly base: TextRange | undefined;
}

const RAW = wordSet("verbatim raw");
const SELF = "_self";
const WORD = /^(\w+)\s*(\S)?/d;
/** A string that is not joined to another. */
const TEMPLATE = /(?<!~\s{0,4})["']([^"'#\n]{1,300})["'](?!\s{0,4}~)/dg;
const OPTIONS = /\s(?:with|only|import|as|ignore)\b/;
const IMPORTED = /(\w{1,100})(?:\s+as\s+(\w+))?/dg;
/** A string, to pass over it; else a call, with its object and a first argument that is a whole string. */
const CALL = /"[^"]*"|'[^']*'|(?<![\w.|])(?:(\w+)\.)?(\w+)\((?=(?:\s*["']([^"'#\n]{1,300})["']\s*([,)]))?)/dg;

export function tokenizeTwig(text: string): TokenMatch[] {
  const reader = new TwigReader(text);
  for (const tag of templateTags(text, /\{[%{#]/, RAW)) reader.read(tag);
  return reader.matches;
}

function templateEdge(edge: string, source: TextRange): TokenMatch {
  return { captures: { "expr.module": source, source }, settings: { edge } };
}

class TwigReader {
  readonly matches: TokenMatch[] = [];
  private readonly open: Open[] = [];
  private parent: TextRange | undefined;
  /** What each imported name stands for. Without a source, it is this template's. */
  private readonly imported = new Map<string, { source: TextRange | undefined; macro?: string }>([
    [SELF, { source: undefined }],
  ]);

  constructor(private readonly text: string) {}

  read(tag: TwigTag): void {
    const { name } = tag;
    const last = this.open.at(-1);
    if (name === "#") this.matches.push({ captures: { comment: tag } });
    else if (last && name === `end${last.tag}`) (this.open.pop() as Open).extent.end = tag.end;
    else if (name === "block" || name === "macro") this.define(tag);
    else if (name === "import" || name === "from") this.readImport(tag);
    else if (name === "extends" || name === "use") this.inherit(tag);
    else if (name === "include" || name === "embed") this.include(tag);
    if (name !== "#" && name !== "macro") this.readCalls(tag);
  }

  private get base(): TextRange | undefined {
    return this.open.length > 0 ? this.open.at(-1)?.base : this.parent;
  }

  /** The templates that a tag names; several when it chooses among them. */
  private templatesIn(tag: TwigTag): TextRange[] {
    const head = tag.code.split(OPTIONS, 1)[0] ?? "";
    return Array.from(head.matchAll(TEMPLATE), (match) => groupIn(tag, match) as TextRange);
  }

  private inherit(tag: TwigTag): void {
    for (const source of this.templatesIn(tag)) {
      // The wildcard lets a template further down find the blocks of one further up.
      this.matches.push({ captures: { import: source, source }, settings: { glob: "" } });
      if (tag.name !== "extends") continue;
      this.matches.push(templateEdge("extends", source));
      this.parent = source;
    }
  }

  private include(tag: TwigTag): void {
    const sources = this.templatesIn(tag);
    for (const source of sources) this.matches.push(templateEdge("renders", source));
    if (tag.name === "embed") this.open.push({ tag: "embed", extent: { ...tag }, base: sources[0] });
  }

  private define(tag: TwigTag): void {
    const match = WORD.exec(tag.code);
    const name = groupIn(tag, match);
    if (!name) return;
    const isBlock = tag.name === "block";
    const hasBody = !isBlock || match?.[2] === undefined;
    const extent = { start: tag.start, end: hasBody ? this.text.length : tag.end };
    const { base, matches, open } = this;
    const isOwn = base === this.parent;
    const body = { start: tag.end - 1, end: tag.end };
    matches.push({
      captures: { [`definition.${tag.name}`]: extent, name, body },
      settings: isOwn ? undefined : { anonymous: "" },
    });
    // A block inside another is the template's all the same.
    if (isOwn && open.length > 0) matches.push({ captures: { export: name, alias: name, value: extent } });
    if (isBlock && base) this.member("overrides", name, base, textOf(this.text, name));
    if (hasBody) open.push({ tag: tag.name, extent, name: isBlock ? name : undefined, base });
  }

  private readImport(tag: TwigTag): void {
    const [source] = this.templatesIn(tag);
    if (source) this.matches.push({ captures: { import: source, source }, settings: { bindsNothing: "" } });
    else if (!tag.code.startsWith(SELF)) return;
    const [, names = ""] = tag.code.split(tag.name === "from" ? /\simport\s/ : /\sas\s/);
    for (const [, name = "", alias = name] of names.matchAll(IMPORTED)) {
      this.imported.set(alias, { source, macro: tag.name === "from" ? name : undefined });
    }
  }

  private readCalls(tag: TwigTag): void {
    if (!tag.code.includes("(")) return;
    for (const match of tag.code.matchAll(CALL)) {
      const [, object, name = "", argument, following] = match;
      const site = groupIn(tag, match, 2);
      if (!site) continue;
      const imported = this.imported.get(object ?? name);
      const macro = object ? name : imported?.macro;
      const block = this.open.at(-1)?.name;
      if (imported && macro) this.member("calls", site, imported.source, macro);
      else if (object) continue;
      else if (name === "parent" && block && this.base) this.member("calls", site, this.base, textOf(this.text, block));
      else if (name === "block" && argument && following === ")") this.member("calls", site, undefined, argument);
      else if (name === "include" && argument) {
        this.matches.push(templateEdge("renders", groupIn(tag, match, 3) as TextRange));
      }
    }
  }

  private member(edge: string, site: TextRange, source: TextRange | undefined, name: string): void {
    const captures = { "expr.member": site, [`reference.${edge}`]: site, source };
    this.matches.push({ captures, settings: { name, source: source ? undefined : SELF } });
  }
}
