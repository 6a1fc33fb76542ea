// FastAPI: decorated functions, included routers, mounted applications, and dependencies as middleware.

import { lastWhere } from "../../../model/bisect.ts";
import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { Place, Target } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { decoratedBy } from "../../shared/decorators.ts";
import { argumentsOf, itemsOf, namesIn, pathOf } from "../../shared/literals.ts";
import { eachMethod, lowerCase } from "../../shared/steps.ts";
import { calleeIn, inPhase, labelOf, nameIn, targetOf } from "../../shared/targets.ts";

export const fastapi: Framework = {
  id: "fastapi",
  languages: ["python"],
  mayApply: (_, text) => /fastapi|\.include_router\(|@[\w.]+\.(?:get|post|put|patch|delete|websocket)\(/.test(text),
  read(file) {
    readBuilder(file, RULES);
    for (const symbol of file.symbols) {
      if (symbol.value && file.text(symbol.value).includes("Annotated["))
        markDependencies(file, { symbol: symbol.index }, symbol.value);
    }
  },
};

const ROUTER = /(?:^|\.)(?:FastAPI|APIRouter)$/;
/** An application's subclass, which passes its prefix on. */
const OWN_ROUTER = /^[A-Z]\w*APIRouter$/;
const MODULE = /^fastapi\b/;

const RULES: BuilderRules = {
  framework: "fastapi",
  creates(builder, call) {
    const { file } = builder;
    if (!ROUTER.test(calleeIn(file, call, MODULE) ?? "") && !OWN_ROUTER.test(call.name)) return undefined;
    const args = argumentsOf(file, call.args);
    const on = builder.create(call, pathOf(file, args.get("prefix")));
    builder.middleware(call, { on, middleware: dependencies(file, args.get("dependencies")) });
    return on;
  },
  isRouterType: (names) => ROUTER.test(nameIn(names, MODULE) ?? ""),
  roles: { FastAPI: "application" },
  steps: {
    ...eachMethod(lowerCase, operation),
    api_route: operation("GET"),
    add_api_route: operation("GET"),
    websocket: operation("WS"),
    add_api_websocket_route: operation("WS"),
    include_router(builder, call) {
      const args = argumentsOf(builder.file, call.args);
      const middleware = dependencies(builder.file, args.get("dependencies"));
      return include(builder, call, args.positional[0] ?? args.get("router"), args.get("prefix"), middleware);
    },
    mount(builder, call) {
      const { positional, get } = argumentsOf(builder.file, call.args);
      return include(builder, call, positional[1] ?? get("app"), positional[0] ?? get("path"), []);
    },
    middleware: (builder, call) => wrap(builder, call, decoratedBy(builder.file, call)),
    add_middleware: (builder, call) => wrap(builder, call, targetOf(builder.file, call.args[0], labelOf(call))),
  },
};

function operation(usual: string): CallReader {
  return (builder, call) => {
    const { file } = builder;
    const args = argumentsOf(file, call.args);
    const path = pathOf(file, args.positional[0] ?? args.get("path"));
    const handler = call.name.startsWith("add_")
      ? targetOf(file, args.positional[1] ?? args.get("endpoint"), labelOf(call, path))
      : decoratedBy(file, call);
    if (!handler || !call.receiver) return undefined;
    const middleware = dependencies(file, args.get("dependencies"));
    const parameters = "symbol" in handler ? (file.symbols[handler.symbol]?.function?.parameters ?? []) : [];
    const within = parameters.flatMap((each) => {
      const at = { site: each.start };
      markDependencies(file, at, each);
      return each.type ? [{ at }, { at: { variable: file.named(file.text(each.type), each.start) } }] : [{ at }];
    });
    for (const method of args.get("methods") ? namesIn(file, args.get("methods")) : [usual])
      builder.route(call, { method: method.toUpperCase(), path, handler, middleware, within, keepsSlash: true });
    return builder.on(call);
  };
}

function include(
  builder: Builder,
  call: CallView,
  child: TextRange | undefined,
  prefix: TextRange | undefined,
  middleware: Target[],
): ReturnType<CallReader> {
  if (!child) return undefined;
  const parent = builder.on(call);
  for (const each of itemsOf(builder.file, child))
    builder.mount(call, { parent, child: builder.placeOf(each), prefix: pathOf(builder.file, prefix), middleware });
  return parent;
}

function wrap(builder: Builder, call: CallView, target: Target | undefined): ReturnType<CallReader> {
  if (!target) return undefined;
  // The middleware that is added last runs first.
  builder.middleware(call, { middleware: [target], line: -builder.file.lineAt(call.start) });
  return builder.on(call);
}

/** The `Depends(…)` of a parameter, or of a type that parameters name. They run after those of the route. */
function markDependencies(file: FileView, on: Place, { start, end }: TextRange): void {
  const { calls } = file;
  const before = (position: number): number =>
    lastWhere(calls.length, (at) => (calls[at] as CallView).start < position);
  const own = calls.slice(before(start) + 1, before(end) + 1).filter(({ name }) => /^(?:Depends|Security)$/.test(name));
  const middleware = inPhase(
    1,
    own.flatMap((call) => (call.args.length > 0 ? dependencies(file, call) : [])),
  );
  if (middleware.length > 0) file.mark({ type: "middleware", framework: "fastapi", on, middleware, line: 0 });
}

/** The functions in a list of `Depends(…)` or `Security(…)`. */
function dependencies(file: FileView, list: TextRange | undefined): Target[] {
  return itemsOf(file, list).flatMap((item) => targetOf(file, file.callAt(item)?.args[0] ?? item, "dependency") ?? []);
}
