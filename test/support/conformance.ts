// The fixtures of each language, and their source annotated with the graph.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseFixture } from "./fixture.ts";
import { type Graph, parseCase } from "./graph.ts";

const FOLDER = join(import.meta.dir, "../languages");

export function casesOf(language: string) {
  return [...new Bun.Glob(`${language}/*.fixture`).scanSync(FOLDER)].sort().map((name) => ({
    name: name.replaceAll("\\", "/"),
    snapshotPath: join(FOLDER, name.replace(/fixture$/, "snap")),
    ...parseCase(readFileSync(join(FOLDER, name), "utf8")),
  }));
}

/** Under each line, the symbols that start there and the edges that leave it. */
export function annotate(files: string, { symbols, edges }: Graph): string {
  const lines: string[] = [];
  for (const [path, text] of parseFixture(files)) {
    lines.push(`=== ${path}`);
    text
      .trimEnd()
      .split("\n")
      .forEach((line, at) => {
        lines.push(`${String(at + 1).padStart(3)}  ${line}`.trimEnd());
        const indent = " ".repeat(5 + Math.max(0, line.search(/\S/)));
        for (const { path: home, start, end, kind, qualifiedName } of symbols) {
          if (home === path && start === at + 1 && kind !== "file")
            lines.push(`${indent}^ ${kind} ${qualifiedName} ${start}-${end}`);
        }
        for (const { source, target, line: site, kind, certain } of edges) {
          if (source.path !== path || site !== at + 1 || kind === "contains") continue;
          const name = target.kind === "file" ? target.path : `${target.qualifiedName} ${target.path}:${target.start}`;
          lines.push(`${indent}> ${kind}${certain ? "" : "?"} ${name}`);
        }
      });
  }
  return `${lines.join("\n")}\n`;
}
