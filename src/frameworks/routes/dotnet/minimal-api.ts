// ASP.NET's minimal APIs: `Map…` calls, groups, endpoint filters, and extension methods that add to a group.

import type { CallView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { typeArgumentOf, typeArgumentsIn } from "../../shared/channels.ts";
import { isString, namesIn, pathOf } from "../../shared/literals.ts";
import { childRanges } from "../../shared/nodes.ts";
import { chained, eachMethod, titleCase } from "../../shared/steps.ts";
import { labelOf, targetOf, targetsOf } from "../../shared/targets.ts";

export const minimalApi: Framework = {
  id: "minimal-api",
  languages: ["csharp"],
  mayApply: (_, text) =>
    /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group)\(|\b(?:WebApplication|IEndpointRouteBuilder)\b/.test(text),
  read(file) {
    const builder = readBuilder(file, RULES);
    linkGlobals(builder);
    for (const { index, name, nameStart, end, kind } of file.symbols) {
      if (
        kind === "method" &&
        EXTENDS_ROUTER.test(file.text({ start: nameStart, end: Math.min(end, nameStart + 200) }))
      )
        file.mark({ type: "offer", channel: EXTENSIONS, name, symbol: index });
    }
    for (const call of file.calls) {
      if (!call.receiver || Object.hasOwn(RULES.steps, call.name) || CONVENTION.test(call.name)) continue;
      if (!call.name.startsWith("Map") && !builder.isRouter(call.receiver)) continue;
      const of = file.member(file.bridge(EXTENSIONS), call.name);
      builder.mount(call, { parent: builder.on(call), child: { of, parameter: RECEIVER } });
    }
  },
};

/** The type of a router is a library's, so its extension methods are found by name. */
const EXTENSIONS = "minimal-api";
const EXTENDS_ROUTER = /^\w+(?:<[^>]*>)?\(\s*this (?:WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)\s/;
/** The position of the `this` parameter of an extension method. */
const RECEIVER = -1;
/** Calls that configure a group or an endpoint and return it. */
const CONVENTION =
  /^(?:With|Require|Allow|Produces|Accepts|Disable|Exclude|CacheOutput|Has\w*ApiVersion|NewVersionedApi)/;

const RULES: BuilderRules = {
  framework: "minimal-api",
  creates: (builder, call) => (CONVENTION.test(call.name) ? chained(builder, call) : undefined),
  isRouterType: (names) => /^(?:WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)$/.test(names.at(-1) ?? ""),
  roles: { WebApplication: "application", IEndpointRouteBuilder: "either" },
  steps: {
    ...eachMethod((method) => `Map${titleCase(method)}`, endpoint),
    MapMethods: (builder, call) => add(builder, call, namesIn(builder.file, call.args[1])),
    MapHub: (builder, call) => add(builder, call, ["WS"], typeArgumentOf(call)),
    MapGroup: (builder, call) => builder.declare(builder.group(call, pathOf(builder.file, call.args[0]))),
    Build: (builder, call) => (call.args.length === 0 ? builder.create(call, "", "application") : undefined),
    Create: (builder, call) =>
      builder.file.text(call.callee) === "WebApplication.Create" ? builder.create(call, "", "application") : undefined,
    UseEndpoints(builder, call) {
      for (const callback of call.args) builder.declare(builder.parameterOf(callback), "", "application");
      return undefined;
    },
    AddEndpointFilter: filter,
    UseMiddleware: filter,
  },
};

/** The variables of top-level statements are neither locals nor symbols, so the builder does not follow them. */
function linkGlobals(builder: Builder): void {
  const { file } = builder;
  for (const declarator of file.nodesOf("variable_declarator")) {
    const [name, value] = childRanges(declarator);
    if (!name || !value || !builder.isRouter(value) || file.symbolAround(name.start).index !== 0) continue;
    builder.same({ of: file.named(file.text(name), declarator.end) }, builder.placeOf(value), name);
  }
}

function endpoint(method: string = ANY_METHOD): CallReader {
  return (builder, call) => (call.args.length === 2 ? add(builder, call, [method]) : undefined);
}

/** An endpoint is a router of its own, so that the filters after it are for it alone. */
function add(builder: Builder, call: CallView, methods: readonly string[], hub?: TextRange): Place | undefined {
  const { file } = builder;
  const [pattern] = call.args;
  const last = call.args.at(-1);
  // Helpers of the same names take the handler first.
  if (!call.receiver || !pattern || !last || (!hub && isString(file, last))) return undefined;
  const path = pathOf(file, pattern);
  const on = builder.declare(builder.group(call));
  const handler = hub ? { of: file.expressionAt(hub, "type") } : targetOf(file, last, labelOf(call, path));
  for (const method of methods) builder.route(call, { on, method: method.toUpperCase(), path, handler });
  return on;
}

function filter(builder: Builder, call: CallView): Place {
  const { file } = builder;
  const types = typeArgumentsIn(call).map((type) => ({ of: file.expressionAt(type, "type") }));
  builder.middleware(call, { middleware: types.length > 0 ? types : targetsOf(file, call.args, labelOf(call)) });
  return builder.on(call);
}
