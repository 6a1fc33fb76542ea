// Finds the PHP in a Blade template. A directive is read as a call named like it, such as `@include`.

import { after, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { afterBrackets, Program } from "../templates/regions.ts";
import type { Region, ScannedTemplate } from "../templates/template.ts";

interface BladeRegion extends Region {
  /** A directive's name, or `php` for statements. */
  readonly name?: string;
}

const OPENER = /@?\{\{(?:--)?|\{!!|<\?(?:php\b|=)|(?<![\w@])@([a-z]\w*)(?![\w.:=-])([ \t]*\()?/g;
const CLOSERS: Readonly<Record<string, string>> = { "{{--": "--}}", "@{{": "}}", "{{": "}}", "{!!": "!!}" };
/** Style sheets have rules that look like directives. */
const OF_STYLES = wordSet("media supports container layer import");
const LOOPS = wordSet("foreach forelse");
const COMPONENT = /^(?:x[-:]|livewire:|flux:)/;

export function bladeRegions(text: string): BladeRegion[] {
  const regions: BladeRegion[] = [];
  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match; match = OPENER.exec(text)) {
    const { 0: opener, 1: name, 2: parenthesis, index: start } = match;
    const from = start + opener.length;
    const until = (closer: string, kind: Region["kind"], own?: string): BladeRegion => {
      const end = after(text, closer, from);
      return {
        start,
        end,
        kind,
        name: own,
        code: { start: from, end: text.endsWith(closer, end) ? end - closer.length : end },
      };
    };
    let region: BladeRegion;
    if (name === undefined) {
      const kind = opener === "{{--" || opener[0] === "@" ? "comment" : opener === "<?php" ? "statement" : "output";
      region = until(CLOSERS[opener] ?? "?>", kind, opener === "<?php" ? "php" : undefined);
    } else if (name === "verbatim") region = until("@endverbatim", "comment");
    else if (name === "php" && !parenthesis) region = until("@endphp", "statement", name);
    else if (OF_STYLES.has(name)) continue;
    else {
      const end = parenthesis ? afterBrackets(text, from - 1) : from;
      const kind = name === "json" || name === "js" ? "output" : "statement";
      region = { start, end, kind, name: `@${name}`, code: { start: parenthesis ? from - 1 : end, end } };
    }
    regions.push(region);
    OPENER.lastIndex = region.end;
  }
  return regions;
}

/** Names are read from the template, so the program need only have some name in each place. */
export function bladeProgram({ text, regions, elements }: ScannedTemplate<BladeRegion>): {
  code: string;
  prefix: string;
  suffix: string;
} {
  const bound = elements
    .filter(({ name }) => COMPONENT.test(name))
    .flatMap(({ attributes }) => attributes.flatMap(({ name, value }) => (/^:\w/.test(name) && value ? [value] : [])))
    .map((code): BladeRegion => ({ ...code, kind: "output", code }));
  const program = new Program(text.length);
  let reached = 0;
  let loops = 0;
  for (const { start, end, kind, name, code } of [...regions, ...bound].sort((a, b) => a.start - b.start)) {
    if (kind === "comment" || start < reached) continue;
    reached = end;
    const written = textOf(text, code);
    const word = name?.slice(1) ?? "";
    if (name === undefined) program.put(code.start, `${written};`);
    else if (name === "php") program.put(code.start, `${written}\n;`);
    else if (written === "") {
      if (loops === 0 || (word !== "endforeach" && word !== "empty")) continue;
      loops--;
      program.put(start + 1, "}");
    } else {
      // The character after a directive ends it, and may be the `@` of the next.
      const from = program.length > start ? start + 1 : start;
      const isLoop = LOOPS.has(word);
      program.put(from, isLoop ? "foreach" : word === "for" ? word : "_".repeat(start + name.length - from));
      program.put(code.start, written + (isLoop ? "{" : ";"));
      if (isLoop) loops++;
    }
  }
  return { code: program.code, prefix: "<?php ", suffix: `;${"}".repeat(loops)}` };
}
