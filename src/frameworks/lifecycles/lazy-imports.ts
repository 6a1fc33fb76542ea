// `import()`: what its `then` is given, and the component that `lazy`, `dynamic` or a router loads with it.

import type { ExpressionId } from "../../model/facts.ts";
import type { FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { recordOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";

export const lazyImports: Framework = {
  id: "lazy-imports",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) => /=>\s*import\(|\bimport\([^()]+\)\s*\.then\(/.test(text),
  bind(file) {
    for (const call of file.callsNamed((name) => name === "then" || LOADS.test(name))) {
      const { name, receiver, args } = call;
      if (name === "then" && receiver && isImport(file, receiver))
        file.adapt(receiver, (own) => file.builtin("Promise", own));
      const [loaded, other] = LOADS.test(name) && args[0] ? (file.functionAt(args[0])?.results ?? []) : [];
      if (loaded && !other && file.text(loaded).startsWith("import("))
        file.adapt(call, (own) => componentOf(file, loaded) ?? own);
    }
  },
  read(file) {
    // `component: () => import("./Page.vue")`
    for (const loader of file.nodesOf("arrow_function")) {
      if (!/^\(\)\s*=>\s*import\(/.test(file.text({ ...loader, end: loader.start + MAX_HEAD }))) continue;
      const [loaded] = file.functionAt(loader)?.results ?? [];
      if (loaded && isImport(file, loaded))
        file.refer("references", file.member(file.expressionAt(loaded), "default"), loaded.start);
    }
  },
};

const LOADS = /^(?:\w*[lL]azy\w*|dynamic|loadable|defineAsyncComponent)$/;
const MAX_HEAD = 40;

function isImport(file: FileView, range: TextRange): boolean {
  return range.end - range.start < 300 && /^import\([^()]+\)$/.test(file.text(range));
}

/** The default export, or what `.then((m) => m.Audit)` or `.then((m) => ({ default: m.Audit }))` picks. */
function componentOf(file: FileView, loaded: TextRange): ExpressionId | undefined {
  if (isImport(file, loaded)) return file.member(file.expressionAt(loaded), "default");
  const call = file.callAt(loaded);
  const [picked] = (call?.name === "then" && call.args[0] && file.functionAt(call.args[0])?.results) || [];
  return picked && file.expressionAt(recordOf(file, picked).get("default") ?? unwrapped(file, picked));
}
