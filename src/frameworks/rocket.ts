// Rocket: route attributes, and `mount` with the lists that `routes!` makes.

import type { FileView, Framework } from "../model/framework.ts";
import type { TextRange } from "../model/language.ts";
import type { Place } from "../model/marks.ts";
import { HAS_ROUTE_ATTRIBUTE, readRouteAttributes } from "./shapes/attributes.ts";
import { givenValue, pathOf } from "./shapes/literals.ts";
import { fieldOf, partsOf } from "./shapes/nodes.ts";
import { HTTP_METHODS } from "./shapes/steps.ts";

export const rocket: Framework = {
  id: "rocket",
  title: "Rocket",
  languages: ["rust"],
  mayApply: (_, text) => /\broutes!|rocket::/.test(text) || HAS_ROUTE_ATTRIBUTE.test(text),
  read(file) {
    const imports = HTTP_METHODS.map((each) => file.importOf(file.named(each.toLowerCase(), 0)));
    readRouteAttributes(
      file,
      framework,
      imports.some((names) => names.includes("rocket")),
    );
    for (const list of file.nodesOf("macro_invocation")) readList(file, list);
    for (const {
      name,
      args: [prefix, list],
    } of file.calls) {
      if (name !== "mount" || !prefix || !list) continue;
      const value = givenValue(file, list);
      const call = fieldOf(value, "macro") ? undefined : file.callAt(value);
      mount(
        file,
        { key: framework },
        call ? { of: file.calleeOf(call) } : { site: value.start },
        prefix,
        pathOf(file, prefix),
      );
    }
  },
};

const framework = "rocket";

/** A list in a function that returns routes is also what the function stands for. */
function readList(file: FileView, list: TextRange): void {
  const [macro, tokens] = partsOf(list);
  if (!macro || !tokens || !/(?:^|::)routes$/.test(file.text(macro))) return;
  const at = { site: list.start };
  file.mark({ type: "router", framework, at });
  for (const { index, 0: path } of file.text(tokens).matchAll(/\/\/.*|[\w:]+/g)) {
    const start = tokens.start + index;
    if (!path.startsWith("//")) mount(file, at, { of: file.expressionAt({ start, end: start + path.length }) }, list);
  }
  const { index, type } = file.symbolAround(list.start);
  if (type && /\bRoute\b/.test(file.text(type))) mount(file, { symbol: index }, at, list);
}

function mount(file: FileView, parent: Place, child: Place, { start }: TextRange, prefix?: string): void {
  file.mark({ type: "mount", framework, parent, child, prefix, line: file.lineAt(start) });
}
