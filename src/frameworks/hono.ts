// Hono: applications, base paths, `route` to mount one on another, and middleware by path.

import type { CallView, FileView, Framework } from "../model/framework.ts";
import { ANY_METHOD } from "../model/marks.ts";
import { type BuilderRules, readBuilder, type Step } from "./shapes/builder.ts";
import { constantNamed, givenValue, isString, itemsOf, pathOf, recordOf, wordsOf } from "./shapes/literals.ts";
import { ADDS_ROUTES, SCRIPTS } from "./shapes/scripts.ts";
import { addRoute, eachMethod, group, lowerCase, mount, use, verb } from "./shapes/steps.ts";
import { calleeIn, nameIn } from "./shapes/targets.ts";

export const hono: Framework = {
  id: "hono",
  title: "Hono",
  languages: SCRIPTS,
  mayApply: (_, text) => /["'/@]hono\b|\.openapi\(/.test(text) || ADDS_ROUTES.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const MODULE = /^(?:npm:|jsr:)?@?hono\b/;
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
      const names = wordsOf(builder.file, methods).map((name) => name.toUpperCase());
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

/** In a chain, a verb without a path has that of the verb before it. */
function method(name: string): Step {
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
