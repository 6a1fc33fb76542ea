// Actix Web: route attributes, applications, scopes and resources, `configure`, and middleware by `wrap`.

import type { CallView, Framework } from "../../../model/framework.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { chainTo } from "../../shared/chains.ts";
import { givenValue, pathOf } from "../../shared/literals.ts";
import { chained, HTTP_METHODS } from "../../shared/steps.ts";
import { labelOf, targetsOf } from "../../shared/targets.ts";
import { HAS_ROUTE_ATTRIBUTE, handlerOf, readRouteAttributes } from "./routers.ts";

export const actix: Framework = {
  id: "actix",
  languages: ["rust"],
  mayApply: (_, text) => text.includes("actix_web") || HAS_ROUTE_ATTRIBUTE.test(text),
  read(file) {
    readRouteAttributes(file, RULES.framework, "actix_web");
    readBuilder(file, RULES);
  },
};

/** `route(path, get().to(handler))`, and without the path on a resource. */
const route: CallReader = (builder, call) => {
  const { file } = builder;
  const given = call.args.at(-1);
  const to = given && file.callAt(givenValue(file, given));
  if (to?.name !== "to" || !call.receiver) return undefined;
  const words = chainTo(file, to).map(({ name, args: [first] }) =>
    name === "method" && first ? file.text(first).replace(/.*::/s, "") : name.toUpperCase(),
  );
  const method = HTTP_METHODS.find((each) => words.includes(each)) ?? ANY_METHOD;
  return add(builder, call, method, call.args.length > 1 ? pathOf(file, call.args[0]) : "", to);
};

const wrap: CallReader = (builder, call) => {
  const middleware = targetsOf(builder.file, call.args, labelOf(call));
  // The middleware that is added last runs first.
  builder.middleware(call, { middleware, line: -call.namePosition });
  return builder.on(call);
};

const RULES: BuilderRules = {
  framework: "actix",
  creates(builder, call) {
    const { file } = builder;
    if (!/^(?:new|scope|resource)$/.test(call.name)) return undefined;
    const isMaker = /(?:^|\.)(?:App\.new|web\.scope|web\.resource)$/.test(file.importOf(file.calleeOf(call)).join("."));
    return isMaker ? builder.create(call, pathOf(file, call.args[0])) : undefined;
  },
  isRouterType: (names) => names.at(-1) === "ServiceConfig",
  roles: { new: "application" },
  steps: {
    route,
    to(builder, call) {
      const isOnResource = chainTo(builder.file, call)[0]?.name === "resource";
      return isOnResource ? add(builder, call, ANY_METHOD, "", call) : undefined;
    },
    service(builder, call) {
      for (const each of call.args) builder.mount(call, { parent: builder.on(call), child: builder.placeOf(each) });
      return builder.on(call);
    },
    configure(builder, call) {
      for (const each of call.args) builder.mount(call, { parent: builder.on(call), child: builder.parameterOf(each) });
      return builder.on(call);
    },
    wrap,
    wrap_fn: wrap,
    app_data: chained,
    data: chained,
    name: chained,
    guard: chained,
    default_service: chained,
  },
};

function add(builder: Builder, call: CallView, method: string, path: string, to: CallView): Place {
  const handler = handlerOf(builder.file, to.args[0], labelOf(call, path));
  builder.route(call, { method, path, handler, keepsSlash: true });
  return builder.on(call);
}
