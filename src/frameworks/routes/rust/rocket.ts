// Rocket: route attributes, and `mount` with the lists that `routes!` makes.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { Place } from "../../../model/marks.ts";
import { givenValue, itemsOf, pathOf } from "../../shared/literals.ts";
import { childRanges, fieldRange, parentRange } from "../../shared/nodes.ts";
import { HAS_ROUTE_ATTRIBUTE, readRouteAttributes } from "./routers.ts";

export const rocket: Framework = {
  id: "rocket",
  languages: ["rust"],
  mayApply: (_, text) => /\broutes!|rocket::/.test(text) || HAS_ROUTE_ATTRIBUTE.test(text),
  read(file) {
    readRouteAttributes(file, framework, "rocket");
    for (const list of file.nodesOf("macro_invocation")) readList(file, list);
    for (const call of file.calls) {
      if (call.name === "mount") readMount(file, call);
      else if (call.name.endsWith("routes") && !fieldRange(call, "macro"))
        collect(file, { of: file.calleeOf(call) }, call);
    }
  },
};

const framework = "rocket";

function readMount(file: FileView, { args: [prefix, list] }: CallView): void {
  if (!prefix || !list) return;
  const value = givenValue(file, list);
  // The value of `routes![a]` is the call that stands at its name.
  const isList = fieldRange(value, "macro") ?? fieldRange(parentRange(value) ?? value, "macro");
  const call = isList ? undefined : file.callAt(value);
  const joined = file.callAt(prefix);
  const parts = joined?.name === "concat" ? itemsOf(file, joined.receiver) : [prefix];
  const child = call ? { of: file.calleeOf(call) } : { site: value.start };
  file.mark({ type: "router", framework, at: { key: framework }, role: "application" });
  mount(file, { key: framework }, child, prefix, parts.map((each) => pathOf(file, each)).join(""));
}

function readList(file: FileView, list: TextRange): void {
  const [macro, tokens] = childRanges(list);
  if (!macro || !tokens || !/(?:^|::)routes$/.test(file.text(macro))) return;
  const at = { site: list.start };
  file.mark({ type: "router", framework, at });
  for (const { index, 0: path } of file.text(tokens).matchAll(/\/\/.*|[\w:]+/g)) {
    const start = tokens.start + index;
    if (!path.startsWith("//"))
      mount(file, at, { of: file.expressionAt({ start, end: start + path.length }, "callee") }, list);
  }
  collect(file, at, list);
}

/** A function that returns routes stands for the lists that it makes or gets from others. */
function collect(file: FileView, list: Place, where: TextRange): void {
  const { index, type } = file.symbolAround(where.start);
  if (type && /\bRoute\b/.test(file.text(type))) mount(file, { symbol: index }, list, where);
}

function mount(file: FileView, parent: Place, child: Place, { start }: TextRange, prefix?: string): void {
  file.mark({ type: "mount", framework, parent, child, prefix, line: file.lineAt(start) });
}
