// Flask: applications and blueprints, view functions and classes, and the resources of Flask-RESTful and Flask-RESTX.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { RouteMark, Target } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { decoratedBy, decoratorsOf } from "../../shared/decorators.ts";
import { argumentsOf, givenValue, itemsOf, literalOf, namesIn, pathOf } from "../../shared/literals.ts";
import { eachMethod, lowerCase, VERB_ACTIONS } from "../../shared/steps.ts";
import { calleeIn, labelOf, nameIn, targetOf } from "../../shared/targets.ts";

export const flask: Framework = {
  id: "flask",
  languages: ["python"],
  mayApply: (_, text) =>
    /flask|\.(?:register_blueprint|add_url_rule|add_resource)\(|@[\w.]+\.(?:route|get|post|put|patch|delete)\(/.test(
      text,
    ),
  read(file) {
    const builder = readBuilder(file, RULES);
    for (const symbol of file.symbols) {
      const hook = symbol.function && decoratorsOf(file, symbol).find(({ name }) => name === "before_request");
      const router = hook && file.memberAt(hook.head)?.object;
      if (!router) continue;
      const mark = {
        on: builder.placeOf(router),
        middleware: [{ symbol: symbol.index }],
        line: file.lineAt(symbol.start),
      };
      file.mark({ type: "middleware", framework: "flask", ...mark });
    }
  },
};

const MODULE = /^(?:flask|flask_restful|flask_restx|flask_smorest|quart)\b/;
const ROUTER = /(?:^|\.)(Flask|Quart|Blueprint|Api|Namespace)$/;

const RULES: BuilderRules = {
  framework: "flask",
  creates(builder, call) {
    const { file } = builder;
    const kind = ROUTER.exec(calleeIn(file, call, MODULE) ?? "")?.[1];
    if (!kind) return undefined;
    const { positional, get } = argumentsOf(file, call.args);
    const named = kind === "Namespace" ? positional[0] : undefined;
    const child = builder.create(call, pathOf(file, get("url_prefix", "prefix", "path") ?? named));
    if (kind === "Api" && positional[0]) builder.mount(call, { parent: builder.placeOf(positional[0]), child });
    return child;
  },
  isRouterType: (names) => ROUTER.test(nameIn(names, MODULE) ?? ""),
  roles: { Flask: "application", Quart: "application" },
  steps: {
    ...eachMethod(lowerCase, decorator),
    route: decorator("GET"),
    add_url_rule(builder, call) {
      const { file } = builder;
      const { positional, get } = argumentsOf(file, call.args);
      const view = get("view_func") ?? positional[2];
      if (!view) return undefined;
      const path = pathOf(file, positional[0] ?? get("rule"));
      const made = file.callAt(givenValue(file, view));
      const owner = made?.name === "as_view" ? made.receiver : undefined;
      const handler = targetOf(file, owner ?? view, labelOf(call, path));
      const name =
        literalOf(file, get("endpoint") ?? positional[1] ?? made?.args[0]) ?? /\w+$/.exec(file.text(view))?.[0];
      for (const each of endpoints(file, get("methods"), "GET", owner !== undefined))
        builder.route(call, { ...each, path, name: endpointOf(file, call, name), handler, keepsSlash: true });
      return builder.on(call);
    },
    add_resource(builder, call) {
      const [resource, ...paths] = argumentsOf(builder.file, call.args).positional;
      const handler = targetOf(builder.file, resource, labelOf(call));
      for (const path of paths)
        builder.route(call, {
          method: "GET",
          path: pathOf(builder.file, path),
          handler,
          actions: VERB_ACTIONS,
          keepsSlash: true,
        });
      return builder.on(call);
    },
    init_app(builder, call) {
      const [application] = call.args;
      if (application && call.receiver)
        builder.mount(call, { parent: builder.placeOf(application), child: builder.placeOf(call.receiver) });
      return undefined;
    },
    register_blueprint: register,
    add_namespace: register,
  },
};

function decorator(usual: string): CallReader {
  return (builder, call) => {
    const { file } = builder;
    const handler = call.receiver && decoratedBy(file, call);
    const symbol = handler && file.symbols[handler.symbol];
    if (!symbol) return undefined;
    const { positional, get } = argumentsOf(file, call.args);
    const path = pathOf(file, positional[0] ?? get("rule"));
    // Only the decorators below the route wrap the function that it is given.
    const middleware = decoratorsOf(file, symbol)
      .filter((each) => each.start > call.start && !Object.hasOwn(RULES.steps, each.name))
      .map((each): Target => ({ of: each.call ? file.calleeOf(each.call) : file.expressionAt(each.head) }));
    const name = endpointOf(file, call, literalOf(file, get("endpoint")) ?? symbol.name);
    for (const each of endpoints(file, get("methods"), usual, symbol.kind === "class"))
      builder.route(call, { ...each, path, name, handler, middleware, keepsSlash: true });
    return builder.on(call);
  };
}

/** With the name of its blueprint, if this file makes that. */
function endpointOf(file: FileView, { receiver }: CallView, name: string | undefined): string | undefined {
  const made = receiver && file.callAt(givenValue(file, receiver));
  const blueprint = made?.name === "Blueprint" ? literalOf(file, made.args[0]) : undefined;
  return name && blueprint ? `${blueprint}.${name}` : name;
}

function endpoints(
  file: FileView,
  list: TextRange | undefined,
  usual: string,
  isClass: boolean,
): Pick<RouteMark, "method" | "actions">[] {
  if (!list) return [{ method: usual, actions: isClass ? VERB_ACTIONS : undefined }];
  return namesIn(file, list).map((word) => {
    const method = word.toUpperCase();
    return { method, actions: isClass ? VERB_ACTIONS.filter((action) => action.method === method) : undefined };
  });
}

function register(builder: Builder, call: CallView): ReturnType<CallReader> {
  const { file } = builder;
  const { positional, get } = argumentsOf(file, call.args);
  const given = get("url_prefix", "path") ?? positional[1];
  const parent = builder.on(call);
  for (const child of itemsOf(file, positional[0]))
    builder.mount(call, {
      parent,
      child: builder.placeOf(child),
      prefix: pathOf(file, given),
      replaces: given !== undefined,
    });
  return parent;
}
