// Finds Markdown's headings and links, outside code, comments and front matter.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { redactSecrets } from "../../text/secrets.ts";
import { after, groupRange } from "../shared/text.ts";
import { deepestLevel } from "../yaml/keys.ts";

interface Section {
  readonly start: number;
  end: number;
  readonly title: string;
  readonly level: number;
  readonly depth: number;
}

/** A longer document keeps its outer headings, and the text under the others is searched as part of those. */
const MAX_SECTIONS = 200;
const MAX_LINKS = 1000;
const MAX_TITLE = 160;

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n[\s\S]*?\n\1[ \t]*(?:\r?\n|$)/;
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(?:(`{3,})[^`]*$|(~{3,}))/;
const HEADING = /^ {0,3}(#{1,6})[ \t]/;
const UNDERLINE = /^ {0,3}(?:(=+)|-{2,})\s*$/;
const PARAGRAPH = /^ {0,3}(?![-*+]\s|\d+[.)]\s|[<>|]|[-=*_]+\s*$)\S/;
/** A code span, to pass over it; else the target and fragment of a link or link definition. */
const LINK =
  /`[^`]*`|(?:\]\(<?|^ {0,3}\[[^^\]][^\]]{0,200}\]:[ \t]+<?|\bhref=")([^\s()<>#?":]{0,300})(?:\?[^\s()#"]{0,100})?(?:#([^\s()<>"]{1,200}))?(?=[\s)>"]|$)/dg;

export function* tokenizeMarkdown(text: string): Generator<TokenMatch> {
  const sections = new Sections(text.length);
  const links: TokenMatch[] = [];
  let paragraph: TextRange | undefined;
  let isAfterBreak = true;
  for (const { start, line } of proseLines(text)) {
    const hashes = HEADING.exec(line);
    const underline = paragraph?.end === start && UNDERLINE.exec(line);
    if (hashes) sections.open(start, hashes[1]?.length ?? 1, line.slice(hashes[0].length));
    else if (paragraph && underline)
      sections.open(paragraph.start, underline[1] ? 1 : 2, text.slice(paragraph.start, start));
    paragraph = isAfterBreak && !hashes && PARAGRAPH.test(line) ? { start, end: start + line.length } : undefined;
    isAfterBreak = Boolean(hashes || underline) || line.trim() === "";
    if (links.length < MAX_LINKS && (line.includes("]") || line.includes("href="))) readLinks(line, start, links);
  }
  yield* sections.matches();
  yield* links;
}

/** Each line with its line break. */
function* proseLines(text: string): Generator<{ start: number; line: string }> {
  let fence: string | undefined;
  for (let start = FRONT_MATTER.exec(text)?.[0].length ?? 0, end = 0; start < text.length; start = end) {
    end = after(text, "\n", start);
    const line = text.slice(start, end);
    const mark = line.includes("```") || line.includes("~~~") ? FENCE.exec(line) : null;
    const run = mark?.[1] ?? mark?.[2];
    if (fence) {
      if (run?.startsWith(fence) && line.trimEnd().endsWith(run)) fence = undefined;
    } else if (run) fence = run;
    else if (line.startsWith("<!--") && !line.includes("-->")) end = text.indexOf("-->", end) + 1 || text.length;
    else yield { start, line };
  }
}

function readLinks(line: string, offset: number, links: TokenMatch[]): void {
  for (const match of line.matchAll(LINK)) {
    const [source, name] = [groupRange(match, 1, offset), groupRange(match, 2, offset)];
    if (!source || links.length >= MAX_LINKS) continue;
    if (source.end > source.start) {
      links.push({ captures: { "expr.module": source, source }, settings: { edge: "references" } });
    }
    const isPage = /(?:^|\.md|\.mdx|\.markdown|\/[^.]*)$/.test(line.slice(source.start - offset, source.end - offset));
    if (name && isPage) links.push({ captures: { "expr.member": name, name, source } });
  }
}

class Sections {
  private readonly all: Section[] = [];
  private readonly around: Section[] = [];

  constructor(private readonly end: number) {}

  open(start: number, level: number, written: string): void {
    const title = titleOf(written);
    if (title === "") return;
    while ((this.around.at(-1)?.level ?? 0) >= level) (this.around.pop() as Section).end = start;
    const section = { start, end: this.end, title, level, depth: this.around.length };
    this.all.push(section);
    this.around.push(section);
  }

  matches(): TokenMatch[] {
    const depths = this.all.map((section) => section.depth);
    // A title alone says too little, so the level below it is always kept.
    const deepest = Math.max(deepestLevel(depths, MAX_SECTIONS), depths.lastIndexOf(0) === 0 ? 1 : 0);
    return this.all
      .filter((section) => section.depth <= deepest)
      .slice(0, MAX_SECTIONS)
      .map((section) => ({
        captures: { "definition.heading": section, body: section },
        settings: { name: section.title, flags: "Transparent" },
      }));
  }
}

/** A heading as it reads, without its markup. */
function titleOf(written: string): string {
  return redactSecrets(written.slice(0, 4 * MAX_TITLE))
    .replace(/\s+/g, " ")
    .replace(/`([^`]*)`|!\[[^\]]*\]\([^)]*\)|<\/?[a-z][^<>]*>|\{#[^}]*\}| #+ ?$|\*\*/g, "$1")
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1")
    .trim()
    .slice(0, MAX_TITLE);
}
