// Vapor: routes whose path is a list of components, groups by path or middleware, and route collections.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { Place, Target } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, readBuilder } from "../../shared/builder.ts";
import { argumentsOf, givenValue, isString, itemsOf, namesIn, pathOf } from "../../shared/literals.ts";
import { eachMethod, lowerCase } from "../../shared/steps.ts";
import { calleeOrValue, labelOf, targetOf } from "../../shared/targets.ts";

export const vapor: Framework = {
  id: "vapor",
  languages: ["swift"],
  mayApply: (_, text) => text.includes("import Vapor"),
  read: (file) => void readBuilder(file, RULES),
};

const RULES: BuilderRules = {
  framework: "vapor",
  isRouterType: (names) => /^(?:Application|RoutesBuilder)$/.test(names.at(-1) ?? ""),
  roles: { Application: "application" },
  steps: {
    ...eachMethod(lowerCase, (method) => (builder, call) => add(builder, call, method, call.args)),
    webSocket: (builder, call) => add(builder, call, "WS", call.args),
    on: (builder, call) => add(builder, call, namesIn(builder.file, call.args[0])[0] ?? "", call.args.slice(1)),
    grouped: (builder, call) => group(builder, call, call.args),
    group(builder, call) {
      const child = group(builder, call, call.args.slice(0, -1));
      const callback = call.args.at(-1);
      if (callback) builder.mount(call, { parent: child, child: builder.parameterOf(callback) });
      return child;
    },
    register(builder, call) {
      const { file } = builder;
      const collection = argumentsOf(file, call.args).get("collection");
      if (!collection) return undefined;
      const boot = file.member(file.expressionAt(collection), "boot", "callee");
      builder.mount(call, { parent: builder.on(call), child: { of: boot, parameter: 0 } });
      return builder.on(call);
    },
    use(builder, call) {
      const stack = call.receiver && builder.file.memberAt(call.receiver);
      if (stack?.name !== "middleware" || !stack.object) return undefined;
      const on = builder.placeOf(stack.object);
      builder.middleware(call, { on, middleware: middlewareOf(builder.file, call.args.slice(0, 1)) });
      return on;
    },
  },
};

function add(builder: Builder, call: CallView, method: string, args: readonly TextRange[]): Place | undefined {
  const { file } = builder;
  const { positional, get } = argumentsOf(file, args);
  const closure = positional.find((each) => file.functionAt(each));
  const given = get("use", "onUpgrade") ?? closure;
  if (!given || !call.receiver) return undefined;
  const components = positional.filter((each) => each !== closure).flatMap((each) => itemsOf(file, each));
  const path = components.map((each) => pathOf(file, each)).join("/");
  builder.route(call, { method, path, handler: targetOf(file, given, labelOf(call, path)) });
  return builder.on(call);
}

/** The arguments are either all components or all middleware, which is made by a call. */
function group(builder: Builder, call: CallView, args: readonly TextRange[]): Place {
  const { file } = builder;
  const items = args.flatMap((each) => itemsOf(file, each));
  const isMiddleware = items.every(
    (each) => !isString(file, each) && (file.callAt(givenValue(file, each)) || /middleware/i.test(file.text(each))),
  );
  return isMiddleware
    ? builder.group(call, "", middlewareOf(file, items))
    : builder.group(call, items.map((each) => pathOf(file, each)).join("/"));
}

function middlewareOf(file: FileView, items: readonly TextRange[]): Target[] {
  return items.map((each) => ({ of: calleeOrValue(file, each) }));
}
