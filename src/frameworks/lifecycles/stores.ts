// Zustand, Pinia and Redux Toolkit: what is taken from a store, by a selector or by name, is the function that defines it.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, Framework, FunctionView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { givenValue, recordOf } from "../shared/literals.ts";
import { importedNames } from "../shared/native.ts";
import { onlyResultOf } from "../shared/results.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";

export const stores: Framework = {
  id: "stores",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) => /zustand|defineStore\(|createSlice\(|\buse\w+\(\(?\w+\)? => \w+\.\w+\)/.test(text),
  bind(file) {
    for (const call of file.calls) {
      if (TAKES_SELECTOR.test(call.name)) bindSelector(file, call);
      // `create<State>()(make)`
      const head = (!call.receiver && file.callAt(call.callee)) || call;
      if (!MAKERS.test(head.name) || call.args.length === 0) continue;
      const [source = ""] = head.receiver
        ? []
        : importedNames(file, { start: head.namePosition, end: head.namePosition + head.name.length });
      if (source.startsWith("zustand")) bindZustand(file, call, head.typeArguments[0]);
      else if (head.name === "defineStore" && /^(?:pinia|#imports|defineStore)$/.test(source)) bindPinia(file, call);
      else if (head.name === "createSlice" && source.startsWith("@reduxjs/toolkit")) bindSlice(file, call);
    }
  },
};

const MAKERS = /^(?:create|createStore|createWithEqualityFn|defineStore|createSlice)$/;
const TAKES_SELECTOR = /^use(?!Shallow)(?!.*(?:Callback|Effect|Event|Fn|Ref|Memo|Mutation))[A-Z]/;
const MAX_MIDDLEWARE = 6;

function bindZustand(file: FileView, call: CallView, type: TextRange | undefined): void {
  const make = initialiserOf(file, call.args[0] as TextRange);
  const state = (): ExpressionId =>
    file.all([...returnedBy(file, make), ...(type ? [file.instance(file.expressionAt(type, "type"))] : [])]);
  file.adapt(call, () => file.builtin("_Store", state()));
  const getter = make?.parameters[1];
  for (const each of getter ? file.calls : []) {
    const origin = each.name === getter?.name && !each.receiver ? file.originOf(each.callee) : undefined;
    if (origin?.kind === "parameter" && origin.of.start === make?.start) file.adapt(each, state);
  }
}

/** Through `persist(devtools(make))`. */
function initialiserOf(file: FileView, range: TextRange, depth = 0): FunctionView | undefined {
  const value = givenValue(file, range);
  const inner = depth < MAX_MIDDLEWARE ? file.callAt(value)?.args[0] : undefined;
  return inner ? initialiserOf(file, inner, depth + 1) : file.functionAt(value);
}

function bindPinia(file: FileView, call: CallView): void {
  const definition = (call.args[1] ?? call.args[0]) as TextRange;
  file.adapt(call, () => {
    const { get } = recordOf(file, definition);
    const state = get("state");
    const members = [get("actions"), get("getters")].flatMap((each) => (each ? file.expressionAt(each) : []));
    return file.builtin(
      "_Store",
      file.all([...members, ...returnedBy(file, file.functionAt(givenValue(file, state ?? definition)))]),
    );
  });
}

/** An action's creator stands for the reducer that handles it. */
function bindSlice(file: FileView, call: CallView): void {
  const reducers = recordOf(file, call.args[0]).get("reducers");
  if (reducers) file.adapt(call, () => file.builtin("_Slice", file.expressionAt(reducers)));
}

function returnedBy(file: FileView, make: FunctionView | undefined): ExpressionId[] {
  const result = onlyResultOf(make);
  return result ? [file.expressionAt(result)] : [];
}

/** `useCart((state) => state.empty)` is that member, so that calling it calls the action. */
function bindSelector(file: FileView, call: CallView): void {
  const selector = call.args.length === 1 ? file.functionAt(call.args[0] as TextRange) : undefined;
  const picked = selector?.parameters.length === 1 ? onlyResultOf(selector) : undefined;
  const state = picked && file.memberAt(picked)?.object;
  if (state && file.text(state) === selector?.parameters[0]?.name) file.adapt(call, () => file.expressionAt(picked));
}
