// Reads the tags of a Jinja or Django template. One that binds no name is a call, which frameworks may read further.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { wordSet } from "../shared/words.ts";
import { Blocks, Code, type CodeRules, EACH_ITEM } from "../templates/code.ts";
import type { Region, ScannedTemplate } from "../templates/template.ts";
import { templateTags } from "../twig/tags.ts";

interface JinjaRegion extends Region {
  readonly tag: string;
}

const RULES: CodeRules = {
  reserved: wordSet("and or not in is if else as with only true false none True False None recursive reversed"),
  hasLabels: true,
};
const RAW = wordSet("verbatim raw comment");
const CONDITIONS = wordSet("if elif do call print");
const SILENT = wordSet("block else empty load autoescape filter comment verbatim raw spaceless csrf_token");
/** These print a value, which a script around them may use. */
const PRINTS = wordSet("url static trans translate");

export function jinjaRegions(text: string): JinjaRegion[] {
  const regions: JinjaRegion[] = [];
  for (const { start, end, name, code, codeStart } of templateTags(text, /\{[%{#]/, RAW)) {
    const kind = name === "#" ? "comment" : name === "" || PRINTS.has(name) ? "output" : "statement";
    const last = regions.at(-1);
    // What `{% comment %}` hides is no markup either.
    if (last?.tag === "comment") regions[regions.length - 1] = { ...last, end: start };
    const from = name ? text.lastIndexOf(name, codeStart - name.length) : codeStart;
    regions.push({ start, end, kind, tag: name, code: { start: from, end: codeStart + code.length } });
  }
  return regions;
}

export function readJinja({ text, regions }: ScannedTemplate<JinjaRegion>): TokenMatch[] {
  const matches: TokenMatch[] = [];
  const blocks = new Blocks(text.length);
  for (const region of regions) {
    const { tag, start, end } = region;
    if (tag.startsWith("end")) blocks.leave(end, tag.slice("end".length));
    if (region.kind === "comment" || tag.startsWith("end") || SILENT.has(tag)) continue;
    const code = new Code(text, region.code, RULES, matches);
    if (tag === "for" || tag === "with") code.emit({ scope: blocks.enter(tag, start, undefined) });
    if (tag === "" || CONDITIONS.has(tag)) code.expression(tag ? 1 : 0, code.length);
    else if (tag === "for") readLoop(code, end);
    else if (tag === "set" || tag === "with") readAssignments(code, end);
    else if (tag === "macro") readMacro(code, blocks.enter(tag, start, undefined), end);
    else if (tag === "import" || tag === "from") readImport(code);
    else readTag(code);
  }
  return matches;
}

/** Binds from the end of the tag, so that `{% for book in book.sequels %}` reads the outer one. */
function bindAfter(code: Code, word: number, end: number, value?: TextRange, via?: string): void {
  const name = code.range(word);
  if (code.isWord(word)) code.emit({ binding: { start: name.start, end }, name, value }, { after: null, via });
}

function readLoop(code: Code, end: number): void {
  const split = code.find(1, code.length, "in");
  const condition = code.find(split, code.length, "if", "reversed", "recursive");
  const list = code.expression(split + 1, condition);
  code.expression(condition, code.length);
  for (let at = 1; at < split; at++) bindAfter(code, at, end, split === 2 ? list : undefined, EACH_ITEM);
}

/** `a = x`, `a=x b=y`, `a, b = x` or `x as a`. */
function readAssignments(code: Code, end: number): void {
  const alias = code.find(1, code.length, "as");
  if (alias < code.length) bindAfter(code, alias + 1, end, code.expression(1, alias));
  else if (code.text(2) !== "=") {
    const sign = code.find(1, code.length, "=");
    for (let at = 1; at < sign && code.text(2) !== "."; at++) bindAfter(code, at, end);
    code.expression(sign, code.length);
  } else {
    for (let sign = 2; sign < code.length; ) {
      const next = code.find(sign + 1, code.length, "=");
      const to = next === code.length ? next : next - (code.text(next - 2) === "," ? 2 : 1);
      bindAfter(code, sign - 1, end, code.expression(sign + 1, to));
      sign = next;
    }
  }
}

function readMacro(code: Code, extent: TextRange, end: number): void {
  if (!code.isWord(1)) return;
  code.emit({ "definition.macro": extent, name: code.range(1), body: { start: end - 1, end } }, { fileWide: null });
  for (const [from, to] of code.listAt(2)) {
    code.emit({ parameter: code.range(from), name: code.range(from) });
    code.expression(from + 1, to);
  }
}

/** `import "forms.html" as forms` or `from "forms.html" import field as row, label`. */
function readImport(code: Code): void {
  if (!code.isString(1)) return;
  const source = code.inside(1);
  if (code.text(0) === "import") code.emit({ import: code.range(3), source, alias: code.range(3) }, { fileWide: null });
  for (const [from] of code.text(0) === "from" ? code.split(3, code.length) : []) {
    const alias = code.text(from + 1) === "as" ? code.range(from + 2) : undefined;
    code.emit({ import: code.range(from), source, name: code.range(from), alias }, { fileWide: null });
  }
}

function readTag(code: Code): void {
  const alias = code.find(1, code.length, "as");
  const whole = code.range(0, code.length);
  code.callOf(Sigil.Tag, code.range(0), whole, code.termsAsArguments(1, alias));
  bindAfter(code, alias + 1, whole.end, whole);
}
