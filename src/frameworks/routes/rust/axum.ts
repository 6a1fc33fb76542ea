// Axum: routers with their method routers, `nest` and `merge`, and layers, each of which wraps what came before it.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import { ANY_METHOD, type Target } from "../../../model/marks.ts";
import { type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { chainTo } from "../../shared/chains.ts";
import { givenValue, pathOf } from "../../shared/literals.ts";
import { chained, mount } from "../../shared/steps.ts";
import { labelOf, targetsOf } from "../../shared/targets.ts";
import { handlerOf } from "./routers.ts";

export const axum: Framework = {
  id: "axum",
  languages: ["rust"],
  mayApply: (_, text) => text.includes("axum") && /Router|serve\(/.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const VERB = /^(get|post|put|patch|delete|head|options|trace|any)(?:_service)?$/;
const LAYER = /^(?:route_)?layer$/;

const route: CallReader = (builder, call) => {
  const { file } = builder;
  const [written, methods] = call.args;
  const last = methods && file.callAt(givenValue(file, methods));
  if (!last || !call.receiver) return undefined;
  const path = pathOf(file, written);
  const chain = chainTo(file, last);
  const add = (method: string, each: CallView, later: readonly CallView[]): void => {
    const handler = handlerOf(file, each.args[0], labelOf(each, path));
    const middleware = later.filter(({ name }) => LAYER.test(name)).flatMap((layer) => layersOf(file, layer));
    builder.route(call, { method, path, handler, middleware: middleware.reverse() });
  };
  chain.forEach((each, at) => {
    const verb = VERB.exec(each.name)?.[1];
    if (verb) add(verb === "any" ? ANY_METHOD : verb.toUpperCase(), each, chain.slice(at + 1));
  });
  return builder.on(call);
};

const layer: CallReader = (builder, call) => {
  if (!call.receiver) return undefined;
  const parent = builder.create(call);
  builder.mount(call, { parent, child: builder.on(call), middleware: layersOf(builder.file, call) });
  return parent;
};

const serve: CallReader = (builder, call) => {
  if (builder.file.importOf(builder.file.calleeOf(call)).includes("axum")) builder.serve(call.args[1]);
  return undefined;
};

const intoService: CallReader = (builder, call) => {
  builder.serve(call.receiver);
  return chained(builder, call);
};

const RULES: BuilderRules = {
  framework: "axum",
  creates(builder, call) {
    const isMaker = call.name === "new" && call.receiver && isRouter(builder.file.importOf(call.receiver));
    return isMaker ? builder.create(call) : undefined;
  },
  isRouterType: isRouter,
  roles: { new: "either", layer: "either", route_layer: "either" },
  steps: {
    route,
    nest: mount,
    merge: mount,
    layer,
    route_layer: layer,
    with_state: chained,
    fallback: chained,
    fallback_service: chained,
    serve,
    into_make_service: intoService,
    into_make_service_with_connect_info: intoService,
  },
};

/** The name may come from a wildcard import, in a file that names the crate. */
function isRouter(names: readonly string[]): boolean {
  return names.at(-1) === "Router" && (names.length === 1 || names.includes("axum"));
}

function layersOf(file: FileView, call: CallView): Target[] {
  return targetsOf(file, call.args, labelOf(call));
}
