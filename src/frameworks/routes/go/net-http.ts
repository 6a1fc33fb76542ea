// Go's net/http: the default mux and others, patterns with a method, `StripPrefix`, and what a server is given to serve.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, placeOfCall, readBuilder } from "../../shared/builder.ts";
import { chainTo, wrappedIn } from "../../shared/chains.ts";
import { givenValue, pathOf, recordOf } from "../../shared/literals.ts";
import { fieldRange } from "../../shared/nodes.ts";
import { resultsOf } from "../../shared/results.ts";
import { calleeIn, labelOf, targetOf } from "../../shared/targets.ts";
import { routersOf } from "./routers.ts";

export const netHttp: Framework = {
  id: "net-http",
  languages: ["go"],
  mayApply: (_, text) => /\.Handle(?:Func)?\(|ServeMux\b|\bhttp\.(?:ListenAndServe|Serve|StripPrefix)/.test(text),
  read(file) {
    const builder = readBuilder(file, RULES);
    for (const literal of file.nodesOf("composite_literal")) {
      const type = fieldRange(literal, "type");
      if (type && file.text(type) === "http.Server") builder.serve(recordOf(file, literal).get("Handler"));
    }
    // `return logged(mux)` returns the router, in middleware.
    for (const symbol of file.symbols) {
      for (const result of symbol.type && file.text(symbol.type) === "http.Handler" ? resultsOf(file, symbol) : []) {
        const inner = madeBy(file, result, MAKES_ROUTER);
        if (inner && inner !== result) builder.same({ symbol: symbol.index }, builder.placeOf(inner), result);
      }
    }
  },
};

const MODULE = /^net\/http$/;
/** A pattern may start with a method and a host. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*)$/s;
/** Those of Chi and gorilla/mux are handlers too. */
const MAKES_ROUTER = /^(?:New(?:ServeMux|Router|Mux)|StripPrefix)$/;
const STRIPS = /^StripPrefix$/;

const handle: CallReader = (builder, call) => {
  const { file } = builder;
  const [pattern, given] = call.args;
  if (!given || call.args.length > 2) return undefined;
  const isDefault = calleeIn(file, call, MODULE) === call.name;
  const on = isDefault ? builder.declare({ site: call.start }, "", "application") : builder.on(call);
  const inner = withoutStrips(file, given);
  if (call.name === "Handle")
    passOn(builder, call, on, madeBy(file, given, STRIPS) ?? madeBy(file, given, MAKES_ROUTER) ?? given, "");
  if (builder.isRouter(inner)) return on;
  const [, method = ANY_METHOD, path = ""] = PATTERN.exec(pathOf(file, pattern)) ?? [];
  const handler = targetOf(file, inner, labelOf(call, path));
  builder.route(call, { on, method, path: path.replace("{$}", ""), handler, keepsSlash: true });
  return on;
};

/** The result is a router that has the handler, of whatever framework, below the prefix. */
const stripPrefix: CallReader = (builder, call) => {
  const { file } = builder;
  const [prefix, given] = call.args;
  if (!given || makerOf(file, given).startsWith("FileServer")) return undefined;
  const parent = builder.create(call);
  passOn(builder, call, parent, madeBy(file, given, MAKES_ROUTER) ?? given, pathOf(file, prefix));
  return parent;
};

/** Chi's `Mount` and gorilla's `Handler` may be given a `StripPrefix`, and stand below another themselves. */
const attach: CallReader = (builder, call) => {
  const given = call.args.at(-1);
  const stripped = given && madeBy(builder.file, given, STRIPS);
  const head = call.name === "Mount" ? call : chainTo(builder.file, call)[0];
  if (stripped && head?.receiver) passOn(builder, call, builder.on(head), stripped, "");
  return undefined;
};

const serve: CallReader = (builder, call) => {
  if (calleeIn(builder.file, call, MODULE) !== call.name) return undefined;
  builder.serve(call.args[call.name === "ServeTLS" ? 1 : call.args.length - 1]);
  return placeOfCall(call);
};

const RULES: BuilderRules = {
  framework: "net-http",
  ...routersOf(MODULE, /^NewServeMux$/, /^ServeMux$/),
  roles: { NewServeMux: "either", ServeMux: "either", StripPrefix: "either" },
  steps: {
    Handle: handle,
    HandleFunc: handle,
    Handler: attach,
    Mount: attach,
    StripPrefix: stripPrefix,
    ListenAndServe: serve,
    ListenAndServeTLS: serve,
    Serve: serve,
    ServeTLS: serve,
  },
};

/** A handler of any framework gets the request itself, less the prefix. */
function passOn(builder: Builder, call: CallView, parent: Place, handler: TextRange, prefix: string): void {
  builder.mount(call, { framework: undefined, parent, child: builder.placeOf(handler), prefix });
}

function withoutStrips(file: FileView, handler: TextRange): TextRange {
  let inner = handler;
  for (let call = file.callAt(inner); call?.name === "StripPrefix" && call.args[1]; call = file.callAt(inner))
    inner = call.args[1];
  return inner;
}

/** The value, or the outermost one that it wraps, that such a function has made. */
function madeBy(file: FileView, value: TextRange, makers: RegExp): TextRange | undefined {
  return [value, ...wrappedIn(file, value)].find((each) => makers.test(makerOf(file, each)));
}

function makerOf(file: FileView, range: TextRange): string {
  return file.callAt(givenValue(file, range))?.name ?? "";
}
