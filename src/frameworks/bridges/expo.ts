// Expo Modules: a script's call or component leads to its entry in the module's Swift and Kotlin definitions.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { literalOf } from "../shared/literals.ts";
import { bindHandles, bindView, callsInto, constantOf, handleOf, offer } from "../shared/native.ts";
import { parentRange, typeOf } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const expo: Framework = {
  id: "expo",
  languages: [...SCRIPT_LANGUAGES, "swift", "kotlin"],
  mayApply: (_, text) => /ModuleDefinition|require(?:Optional)?Native(?:Module|View)/.test(text),
  bind(file) {
    if (SCRIPT_LANGUAGES.includes(file.language)) bindModules(file);
  },
  read(file) {
    for (const symbol of SCRIPT_LANGUAGES.includes(file.language) ? [] : [...file.symbols])
      if (symbol.name === "definition" && symbol.parent && symbol.function) readDefinition(file, symbol, symbol.parent);
  },
};

const MODULES = "expo";
const VIEWS = "expo-view";
const PACKAGE = /^expo(?:-modules-core)?$/;
const MEMBER = /^(?:(?:Async)?Function|Property|Constant)$/;
const BLOCK = /^(?:View|Class)$/;

function bindModules(file: FileView): void {
  const modules = callsInto(file, PACKAGE, /^require(?:Optional)?NativeModule$/).flatMap(({ call }) => {
    const name = literalOf(file, call.args[0]);
    return name ? [[call, handleOf(file, call, [`${MODULES}.${name}`])] as const] : [];
  });
  bindHandles(file, modules);
  for (const { call } of callsInto(file, PACKAGE, /^requireNativeView(?:Manager)?$/)) {
    const names = call.args.map((each) => literalOf(file, each));
    if (names.length > 0 && names.every(Boolean)) bindView(file, call, VIEWS, names.join(" "));
  }
}

function readDefinition(file: FileView, definition: SymbolView, type: SymbolView): void {
  const entries = file.calls.filter((call) => !call.receiver && isInside(call, definition));
  const blocks = entries.filter(({ name }) => BLOCK.test(name));
  const blockOf = (call: CallView): CallView | undefined => blocks.find((block) => isInside(call, block));
  const nameOf = (block: CallView | undefined, otherwise: string | undefined): string | undefined => {
    const given = entries.find((call) => call.name === "Name" && blockOf(call) === block);
    return given ? constantOf(file, given.args[0], type) : otherwise;
  };
  const module = nameOf(undefined, type.name);
  if (!module) return;
  const views = blocks.filter(({ name }) => name === "View");
  for (const call of entries) {
    const [first] = call.args;
    const name = first && MEMBER.test(call.name) ? constantOf(file, first, type) : undefined;
    const index = name && file.define(withBody(call), name);
    if (name && index && !blockOf(call)) offer(file, `${MODULES}.${module}`, name, { index });
    const drawn = first && views.includes(call) ? /^\w+/.exec(file.text(first))?.[0] : undefined;
    if (!drawn) continue;
    const view = { index: file.define(call, `View(${drawn})`) };
    offer(file, VIEWS, `${module} ${nameOf(call, drawn)}`, view);
    if (call === views[0]) offer(file, VIEWS, module, view);
  }
}

/** The body may follow an infix word, as in `AsyncFunction("load") Coroutine { … }`. */
function withBody(call: CallView): TextRange {
  const parent = parentRange(call);
  return parent?.start === call.start && typeOf(parent) === "infix_expression" ? parent : call;
}

function isInside(inner: TextRange, outer: TextRange): boolean {
  return outer.start < inner.start && inner.end <= outer.end;
}
