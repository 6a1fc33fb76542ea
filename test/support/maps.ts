// Projects whose graphs are hard to draw.

import { type Fixture, fixture } from "./fixture.ts";

/** Functions `relay_0` and up, spread over `files` files, each calling those that `calleesOf` gives. */
export function callGraph(count: number, files: number, calleesOf: (at: number) => readonly number[]): Fixture {
  const project = fixture();
  const fileOf = (at: number): number => Math.floor((at * files) / count);
  const all = Array.from({ length: count }, (_, at) => ({ at, callees: calleesOf(at) }));
  for (const [file, functions] of Map.groupBy(all, ({ at }) => fileOf(at))) {
    const foreign = new Set(functions.flatMap(({ callees }) => callees).filter((at) => fileOf(at) !== file));
    const lines = [
      ...[...foreign].map((at) => `import { relay_${at} } from "./part${fileOf(at)}.ts";`),
      ...functions.map(
        ({ at, callees }) => `export function relay_${at}() {\n  ${callees.map((to) => `relay_${to}();`).join(" ")}\n}`,
      ),
    ];
    project.write(`src/part${file}.ts`, lines.join("\n"));
  }
  return project;
}
