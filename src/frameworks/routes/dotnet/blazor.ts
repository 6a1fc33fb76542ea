// The `@page` directive: of a Blazor component, and of a Razor page, whose model has its handlers.

import type { FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { COMPUTED } from "../../../model/marks.ts";
import { linesOf } from "../../shared/view.ts";

export const blazor: Framework = {
  id: "blazor",
  languages: ["razor", "csharp"],
  mayApply: (path, text) => (path.endsWith(".cs") ? path.endsWith(".cshtml.cs") : /@page|\[Route\(/.test(text)),
  read(file) {
    if (file.path.endsWith(".cs")) return readModel(file);
    const page = file.symbols[1];
    if (!page) return;
    for (const directive of file.calls.filter(({ name }) => name === "@page")) {
      const [argument] = directive.args;
      const template = argument ? (TEMPLATE.exec(file.text(argument))?.[1] ?? COMPUTED) : "";
      if (file.path.endsWith(".cshtml")) addRazorPage(file, page, template, directive);
      else if (template) addPage(file, page, template, directive);
    }
  },
};

const framework = "blazor";
const TEMPLATE = /^(?:\[Route\()?"([^"]*)"(?:\)\])?\s*$/;
const HANDLER = /^On(Get|Post|Put|Patch|Delete|Head|Options)(?![a-z])/;

function addPage(file: FileView, { index }: SymbolView, path: string, where: TextRange): void {
  const handler = { symbol: index };
  file.mark({ type: "route", framework, method: "GET", path, handler, isPage: true, ...linesOf(file, where) });
}

function addRazorPage(file: FileView, page: SymbolView, template: string, where: TextRange): void {
  const [, area = "", name] = /(?:^|\/)(?:Areas\/(\w+)\/)?Pages\/(.+)\.cshtml$/.exec(file.path) ?? [];
  if (name === undefined) return;
  const own = [area, name.replace(/(?:^|\/)Index$/, ""), template].filter(Boolean).join("/");
  const path = /^~?\//.test(template) ? template.replace("~", "") : own;
  if (file.symbols.some((each) => each.name === "Model"))
    file.mark({ type: "router", framework, at: { key: `${framework} ${file.path}.cs` }, prefix: path });
  else addPage(file, page, path, where);
}

/** The handlers in a page's code-behind. Without one for GET, the page is still served. */
function readModel(file: FileView): void {
  const on = { key: `${framework} ${file.path}` };
  const add = (method: string, { index, nameStart }: SymbolView): void => {
    const lines = linesOf(file, { start: nameStart, end: nameStart });
    file.mark({ type: "route", framework, on, method, path: "", handler: { symbol: index }, ...lines });
  };
  const handlers = file.symbols.filter(({ kind, name }) => kind === "method" && HANDLER.test(name));
  for (const each of handlers) add((HANDLER.exec(each.name)?.[1] ?? "").toUpperCase(), each);
  const model = file.symbols.find(({ kind }) => kind === "class");
  if (model && !handlers.some(({ name }) => name.startsWith("OnGet"))) add("GET", model);
}
