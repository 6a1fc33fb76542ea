// Go's net/http: the default mux and others, patterns with a method, `StripPrefix`, and what a server is given to serve.

import type { FileView, Framework } from "../model/framework.ts";
import type { TextRange } from "../model/language.ts";
import { ANY_METHOD } from "../model/marks.ts";
import { type BuilderRules, readBuilder, type Step, siteOf } from "./shapes/builder.ts";
import { wrappedIn } from "./shapes/chains.ts";
import { routersOf } from "./shapes/go.ts";
import { givenValue, pathOf, recordOf } from "./shapes/literals.ts";
import { fieldOf } from "./shapes/nodes.ts";
import { calleeIn, labelOf, targetOf } from "./shapes/targets.ts";

export const netHttp: Framework = {
  id: "net-http",
  languages: ["go"],
  mayApply: (_, text) => /\.Handle(?:Func)?\(|ServeMux\b|\bhttp\.(?:ListenAndServe|Serve|StripPrefix)/.test(text),
  read(file) {
    const builder = readBuilder(file, RULES);
    for (const literal of file.nodesOf("composite_literal")) {
      const type = fieldOf(literal, "type");
      if (type && file.text(type) === "http.Server") builder.serve(recordOf(file, literal).get("Handler"));
    }
  },
};

const MODULE = /^net\/http$/;
/** A pattern may start with a method and a host. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*)$/s;
/** Those of Chi and gorilla/mux are handlers too. */
const MAKES_ROUTER = /^New(?:ServeMux|Router|Mux)$/;

const handle: Step = (builder, call) => {
  const { file } = builder;
  const [pattern, given] = call.args;
  if (!given || call.args.length > 2) return undefined;
  const isDefault = calleeIn(file, call, MODULE) === call.name;
  const on = isDefault ? builder.declare({ site: call.start }, "", "application") : builder.on(call);
  const wrapper = file.callAt(given);
  const inner = (wrapper?.name === "StripPrefix" && wrapper.args[1]) || given;
  if (call.name === "Handle") builder.mount(call, { parent: on, child: builder.placeOf(given), prefix: "" });
  if (builder.isRouter(inner)) return on;
  const [, method = ANY_METHOD, path = ""] = PATTERN.exec(pathOf(file, pattern)) ?? [];
  const handler = targetOf(file, inner, labelOf(call, path));
  builder.route(call, { on, method, path: path.replace("{$}", ""), handler, keepsSlash: true });
  return on;
};

/** The result is a router that has the handler, of whatever framework, below the prefix. */
const stripPrefix: Step = (builder, call) => {
  const { file } = builder;
  const [prefix, given] = call.args;
  if (!given || makerOf(file, given).startsWith("FileServer")) return undefined;
  const router = wrappedIn(file, given).find((each) => MAKES_ROUTER.test(makerOf(file, each))) ?? given;
  const parent = builder.create(call);
  builder.mount(call, { framework: undefined, parent, child: builder.placeOf(router), prefix: pathOf(file, prefix) });
  return parent;
};

const serve: Step = (builder, call) => {
  if (calleeIn(builder.file, call, MODULE) !== call.name) return undefined;
  builder.serve(call.args[call.name === "ServeTLS" ? 1 : call.args.length - 1]);
  return siteOf(call);
};

const RULES: BuilderRules = {
  framework: "net-http",
  ...routersOf(MODULE, /^NewServeMux$/, /^ServeMux$/),
  roles: { NewServeMux: "either", ServeMux: "either", StripPrefix: "either" },
  steps: {
    Handle: handle,
    HandleFunc: handle,
    StripPrefix: stripPrefix,
    ListenAndServe: serve,
    ListenAndServeTLS: serve,
    Serve: serve,
    ServeTLS: serve,
  },
};

function makerOf(file: FileView, range: TextRange): string {
  return file.callAt(givenValue(file, range))?.name ?? "";
}
