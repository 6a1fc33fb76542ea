// Angular: a component and its template, selectors and pipes, and the handlers that a parent gives to a child's outputs.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { Sigil } from "../../model/templates.ts";
import { type Decorator, decoratorsOf } from "../shared/decorators.ts";
import { literalOf, recordOf } from "../shared/literals.ts";
import { perFile } from "../shared/view.ts";
import {
  answerTo,
  besideFile,
  contextOf,
  everyMemberOf,
  globalsOf,
  instanceOfSymbol,
  isInside,
  render,
  supply,
  templateOf,
} from "./rendering.ts";

export const angularViews: Framework = {
  id: "angular-views",
  languages: ["typescript", "angular", "html"],
  mayApply: (path, text) => path.endsWith(".html") || text.includes("@angular/core"),
  bind(file) {
    const own = file.language === "angular" && templateOf(file);
    if (own) file.setReceiver(own, file.supplied(DECLARED, contextOf(ENGINE, file.path)));
    for (const { type, inline } of declarationsIn(file))
      if (inline) file.setReceiver(inline, file.all([instanceOfSymbol(file, type), file.supplied(DECLARED)]));
  },
  read(file) {
    const own = file.language !== "typescript" && templateOf(file);
    if (own) answerTo(file, ENGINE, [file.path], own.index);
    if (file.language === "html") return;
    for (const declaration of declarationsIn(file)) readDeclaration(file, declaration);
    for (const symbol of file.symbols) if (symbol.kind === "template") readOutputs(file, symbol);
    for (const { name, receiver, namePosition } of file.calls) {
      if (name === "emit" && receiver && /^(?:this\.)?\w+$/.test(file.text(receiver)))
        file.send({ kind: "event", channel: ENGINE, keys: [{ value: file.expressionAt(receiver) }] }, namePosition);
    }
  },
};

interface Declaration {
  readonly type: SymbolView;
  readonly decorator: Decorator;
  readonly inline: SymbolView | undefined;
}

const ENGINE = "angular";
const DECLARED = globalsOf(ENGINE);
const OUTPUT = /\s\((\w+)\)="([^"]*)"/dg;
/** `app-book`, `[appFocus]` or `input[appFocus]`; what is more particular is not followed. */
const SELECTOR = /^(?:([\w-]+)|[\w-]*(\[[\w-]+\]))$/;

const declarationsIn = perFile((file): Declaration[] =>
  file.symbols.flatMap((type) => {
    const decorator =
      type.kind === "class" && decoratorsOf(file, type).find(({ name }) => /^(?:Component|Directive|Pipe)$/.test(name));
    if (!decorator || file.language !== "typescript") return [];
    return [
      { type, decorator, inline: file.symbols.find((each) => each.kind === "template" && isInside(each, decorator)) },
    ];
  }),
);

function readDeclaration(file: FileView, { type, decorator, inline }: Declaration): void {
  const settings = recordOf(file, decorator.args.positional[0]);
  const instance = instanceOfSymbol(file, type);
  const pipe = decorator.name === "Pipe" && literalOf(file, settings.get("name"));
  if (pipe)
    supply(file, DECLARED, [
      { name: Sigil.Filter + pipe, value: { of: file.member(instance, "transform", "callee") } },
    ]);
  for (const selector of literalOf(file, settings.get("selector"))?.split(",") ?? []) {
    const [, element, attribute = element] = SELECTOR.exec(selector.trim()) ?? [];
    if (attribute) supply(file, DECLARED, [{ name: Sigil.Selector + attribute, value: { symbol: type.index } }]);
  }
  if (inline) file.refer("renders", file.symbol(inline.index), inline.start, type.index);
  const url = settings.get("templateUrl");
  const name = literalOf(file, url);
  if (!url || !name) return;
  const names = [besideFile(file, name)];
  render(file, { engine: ENGINE, names, passed: [everyMemberOf(instance)] }, url.start, type.index);
}

/** After `<app-form (saved)="reload()">`, the form's `saved.emit()` calls `reload`. */
function readOutputs(file: FileView, template: SymbolView): void {
  for (const { indices } of file.text(template).matchAll(OUTPUT)) {
    const [output, code] = [1, 2].map((group) => {
      const [start = 0, end = 0] = indices?.[group] ?? [];
      return { start: template.start + start, end: template.start + end };
    });
    if (!output || !code || !file.memberAt(output)) continue;
    const key = { value: file.expressionAt(output) };
    for (const call of file.calls) {
      if (isInside(call, code) && !call.receiver)
        file.mark({ type: "receive", kind: "event", channel: ENGINE, key, handler: { of: file.calleeOf(call) } });
    }
  }
}
