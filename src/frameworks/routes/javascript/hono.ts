// Hono: applications, base paths, `route` to mount one on another, and middleware by path.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { constantNamed, givenValue, isString, itemsOf, namesIn, pathOf, recordOf } from "../../shared/literals.ts";
import { fieldRange } from "../../shared/nodes.ts";
import { ADDS_ROUTES, SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { addRoute, eachMethod, group, lowerCase, mount, use, verb } from "../../shared/steps.ts";
import { calleeIn, nameIn } from "../../shared/targets.ts";

export const hono: Framework = {
  id: "hono",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => MAY_HOLD_APPLICATION.test(text) || ADDS_ROUTES.test(text),
  read: (file) => readServers(readBuilder(file, RULES)),
};

/** A file that serves an application from another file need not name the framework. */
const MAY_HOLD_APPLICATION = /["'/@]hono\b|\.openapi\(|\bapp\.fetch\b|export default (?:app\b|\w+App\()/;
const MODULE = /^(?:npm:|jsr:)?@?hono\b/;
/** A runtime serves the default export of this file. That of any other may be a part. */
const ENTRY_POINT = /(?:^|\/)src\/index\.\w+$/;
const APPLICATION = /^(?:OpenAPI)?Hono$/;

const RULES: BuilderRules = {
  framework: "hono",
  creates: (builder, call) =>
    call.isNew && APPLICATION.test(calleeIn(builder.file, call, MODULE) ?? "") ? builder.create(call) : undefined,
  isRouterType: (names) => APPLICATION.test(nameIn(names, MODULE) ?? ""),
  roles: { Hono: "either", OpenAPIHono: "either" },
  steps: {
    ...eachMethod(lowerCase, method),
    all: method(ANY_METHOD),
    on(builder, call) {
      const [methods, paths, ...rest] = call.args;
      if (rest.length === 0 || !call.receiver) return undefined;
      const names = namesIn(builder.file, methods).map((name) => name.toUpperCase());
      for (const path of itemsOf(builder.file, paths)) addRoute(builder, call, names, pathOf(builder.file, path), rest);
      return builder.on(call);
    },
    openapi(builder, call) {
      const { file } = builder;
      const [description, handler] = call.args;
      if (!description || !handler) return undefined;
      const { get } = recordOf(file, file.callAt(givenValue(file, description))?.args[0] ?? description);
      const entry = (key: string): string =>
        get(key) ? pathOf(file, get(key)) : constantNamed(file.member(file.expressionAt(description), key));
      addRoute(builder, call, [entry("method")], entry("path"), [...itemsOf(file, get("middleware")), handler]);
      return builder.on(call);
    },
    basePath(builder, call) {
      const isFresh = call.receiver && builder.file.callAt(call.receiver)?.isNew;
      return isFresh ? builder.declare(builder.on(call), pathOf(builder.file, call.args[0])) : group(builder, call);
    },
    route: (builder, call) => (call.args.length === 2 ? mount(builder, call) : undefined),
    use: use(true),
  },
};

/** `serve(app.fetch)`, `{ fetch: app.fetch }`, and the `serve(app)` or `handle(app)` of an adapter. */
function readServers(builder: Builder): void {
  const { file } = builder;
  const serveOwnerOf = (range: TextRange | undefined): void => {
    const member = range && file.memberAt(range);
    if (member?.name === "fetch") builder.serve(member.object);
  };
  for (const pair of file.nodesOf("pair")) serveOwnerOf(fieldRange(pair, "value"));
  for (const call of file.calls.filter(({ name }) => name === "serve" || name === "handle")) {
    serveOwnerOf(call.args.at(-1));
    if (calleeIn(file, call, MODULE) !== undefined) builder.serve(call.args[0]);
  }
  const exported = file.exported("default");
  if (exported && ENTRY_POINT.test(file.path)) builder.serve(exported);
  else if (exported && file.callAt(exported)) builder.same({ symbol: 0 }, builder.placeOf(exported), exported);
}

/** In a chain, a verb without a path has that of the verb before it. */
function method(name: string): CallReader {
  const plain = verb(name);
  return (builder, call) => {
    const { file } = builder;
    const before = call.args[0] && file.functionAt(call.args[0]) ? lastWithPath(file, call) : undefined;
    if (!before) return call.receiver && plain(builder, call);
    addRoute(builder, call, [name], pathOf(file, before.args[0]), call.args);
    return builder.on(call);
  };
}

function lastWithPath(file: FileView, call: CallView): CallView | undefined {
  let at = call.receiver && file.callAt(call.receiver);
  while (at && !(at.args[0] && isString(file, at.args[0]))) at = at.receiver && file.callAt(at.receiver);
  return at && at.args.length > 1 && at.name !== "route" ? at : undefined;
}
