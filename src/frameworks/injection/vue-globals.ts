// What Vue gives every component: `this.$api` from a global property, and `this.$root` with the root's methods and mixins.

import { ALL_NAMES } from "../../model/facts.ts";
import type { FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { itemsOf, recordOf } from "../shared/literals.ts";
import { childRanges } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { textOfFile } from "../shared/written.ts";

export const vueGlobals: Framework = {
  id: "vue-globals",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) =>
    /this\.\$\w+[.(]|(?:Vue\.prototype|globalProperties)\.\$|\b(?:createApp|new Vue)\(\{/.test(text),
  bind(file) {
    for (const { receiver } of file.calls) {
      const name = receiver && receiver.end - receiver.start < MAX_LENGTH && GLOBAL.exec(file.text(receiver))?.[1];
      if (!receiver || !name) continue;
      const value = (): number => (name === "$root" ? file.supplied(ROOT) : file.member(file.supplied(GLOBALS), name));
      file.adapt(receiver, (own) => file.first([own, value()]));
    }
  },
  read(file) {
    for (const assignment of /(?:prototype|globalProperties)\.\$/.test(textOfFile(file))
      ? file.nodesOf("assignment_expression")
      : []) {
      const name = PROPERTY.exec(file.text({ ...assignment, end: assignment.start + 2 * MAX_LENGTH }))?.[1];
      const value = name && childRanges(assignment)[1];
      if (value) file.mark({ type: "supply", channel: GLOBALS, name, value: { of: file.expressionAt(value) } });
    }
    for (const { name, isNew, args } of file.calls) if (name === (isNew ? "Vue" : "createApp")) readRoot(file, args[0]);
  },
};

const GLOBALS = "vue globals";
const ROOT = "vue root";
const GLOBAL = /^this\.(\$\w+)$/;
const PROPERTY = /^(?:Vue\.prototype|[\w.]+\.globalProperties)\.(\$\w+)\s*=/;
const MAX_LENGTH = 40;

function readRoot(file: FileView, options: TextRange | undefined): void {
  if (!options) return;
  const { get } = recordOf(file, options);
  for (const each of [...(get("methods") ? [options] : []), ...itemsOf(file, get("mixins"))]) {
    const of = file.member(file.expressionAt(each), "methods");
    file.mark({ type: "supply", channel: ROOT, name: ALL_NAMES, value: { of } });
  }
}
