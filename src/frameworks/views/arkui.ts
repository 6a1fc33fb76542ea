// ArkUI: `@Entry` pages, the destinations of a `Navigation`, and the calls that go to either by name.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratorsOf } from "../shared/decorators.ts";
import { literalOf, recordOf } from "../shared/literals.ts";
import { childRanges, fieldRange } from "../shared/nodes.ts";
import { linesOf } from "../shared/view.ts";

export const arkui: Framework = {
  id: "arkui",
  languages: ["arkts"],
  mayApply: (_, text) =>
    /@Entry|\.(?:push|replace)(?:Url|NamedRoute|Path|Destination)|\.(?:loadContent|navDestination)\(/.test(text),
  read(file) {
    for (const symbol of file.symbols) if (symbol.kind === "component") readEntry(file, symbol);
    for (const call of file.calls) {
      if (call.name.endsWith("navDestination")) readDestinations(file, call);
      const name = NAVIGATES.test(call.name) ? destinationOf(file, call) : undefined;
      if (name) file.refer("renders", file.member(file.bridge(framework), name), call.namePosition);
    }
  },
};

const framework = "arkui";
const NAVIGATES = /^(?:(?:push|replace)(?:Url|NamedRoute|(?:Path|Destination)(?:ByName)?)|loadContent)$/;

function readEntry(file: FileView, component: SymbolView): void {
  const entry = decoratorsOf(file, component).find(({ name }) => name === "Entry");
  const url = /(?:^|\/)ets\/(.+)\.ets$/.exec(file.path)?.[1];
  if (!entry || !url) return;
  const symbol = component.index;
  const routeName = literalOf(file, recordOf(file, entry.args.positional[0]).get("routeName"));
  addPage(file, url, symbol, entry);
  if (routeName) file.mark({ type: "offer", channel: framework, name: routeName, symbol });
}

/** The builder of `navDestination` picks a page by comparing its first parameter with each name. */
function readDestinations(file: FileView, { args: [given] }: CallView): void {
  const name = given && (file.memberAt(given)?.name ?? file.text(given));
  const builder = file.symbols.find((each) => each.function && each.name === name);
  const parameter = builder?.function?.parameters[0]?.name;
  if (!builder || !parameter) return;
  for (const branch of file.nodesOf("if_statement")) {
    const [condition, body] = [fieldRange(branch, "condition"), fieldRange(branch, "consequence")];
    if (!condition || !body || branch.start < builder.start || branch.end > builder.end) continue;
    const [left, right] = childRanges(file.unwrap(condition));
    const isMatch = left && right && /^\s*===?\s*$/.test(file.text({ start: left.end, end: right.start }));
    const page = isMatch && file.text(left) === parameter ? literalOf(file, right) : undefined;
    if (page) addPage(file, page, file.define(body, `navDestination("${page}")`), condition);
  }
}

function addPage(file: FileView, name: string, symbol: number, where: TextRange): void {
  file.mark({ type: "offer", channel: framework, name, symbol });
  const route = { method: "GET", path: name, handler: { symbol }, isPage: true };
  file.mark({ type: "route", framework, ...route, ...linesOf(file, where) });
}

function destinationOf(file: FileView, { args: [first] }: CallView): string | undefined {
  return literalOf(file, recordOf(file, first).get("url", "name") ?? first);
}
