// Go's net/http: the default mux and others, patterns with a method, and a mux below `StripPrefix`.

import type { Framework } from "../model/framework.ts";
import { ANY_METHOD } from "../model/marks.ts";
import { type BuilderRules, readBuilder, type Step } from "./shapes/builder.ts";
import { routersOf } from "./shapes/go.ts";
import { pathOf } from "./shapes/literals.ts";
import { calleeIn, labelOf, targetOf } from "./shapes/targets.ts";

export const netHttp: Framework = {
  id: "net-http",
  title: "net/http",
  languages: ["go"],
  mayApply: (_, text) => /\.Handle(?:Func)?\(|ServeMux\b/.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const MODULE = /^net\/http$/;
/** A pattern may start with a method and a host. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*)$/s;

const handle: Step = (builder, call) => {
  const { file } = builder;
  const [pattern, given] = call.args;
  if (!given || call.args.length > 2) return undefined;
  const isDefault = calleeIn(file, call, MODULE) === call.name;
  const on = isDefault ? builder.declare({ site: call.start }, "", "application") : builder.on(call);
  const wrapper = file.callAt(given);
  const [stripped, inner = given] = wrapper?.name === "StripPrefix" ? wrapper.args : [];
  builder.mount(call, { parent: on, child: builder.placeOf(inner), prefix: pathOf(file, stripped) });
  if (builder.isRouter(inner)) return on;
  const [, method = ANY_METHOD, path = ""] = PATTERN.exec(pathOf(file, pattern)) ?? [];
  const handler = targetOf(file, inner, labelOf(call, path));
  builder.route(call, { on, method, path: path.replace("{$}", ""), handler, keepsSlash: true });
  return on;
};

const RULES: BuilderRules = {
  framework: "net-http",
  ...routersOf(MODULE, /^NewServeMux$/, /^ServeMux$/),
  roles: { NewServeMux: "either", ServeMux: "either" },
  steps: { Handle: handle, HandleFunc: handle },
};
