// Fastify: routes in short and full form, hooks, plugins with prefixes, and folders that are loaded as plugins.

import { posix } from "node:path";
import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { fileNameOf, folderOf } from "../../../text/paths.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { givenValue, isRecord, literalOf, namesIn, pathOf, recordOf } from "../../shared/literals.ts";
import { childRanges } from "../../shared/nodes.ts";
import { handlerLabel, isOnOtherObject } from "../../shared/receivers.ts";
import { ADDS_ROUTES, SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { chained, eachMethod, lowerCase } from "../../shared/steps.ts";
import { calleeIn, inPhase, labelOf, nameIn, targetOf, targetsOf } from "../../shared/targets.ts";

export const fastify: Framework = {
  id: "fastify",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes("fastify") || ADDS_ROUTES.test(text),
  read: (file) => readPlugins(readBuilder(file, RULES)),
};

const MODULE = /^fastify$|^@fastify\/type-provider|^fastify-type-provider/;
/** The hooks that run before a handler, in their order. */
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

const RULES: BuilderRules = {
  framework: "fastify",
  creates: (builder, call) =>
    call.args.length < 2 && /^(?:fastify)?$/.test(calleeIn(builder.file, call, MODULE) ?? "-")
      ? builder.create(call, "", "application")
      : undefined,
  isRouterType: (names) => nameIn(names, MODULE) === "FastifyInstance",
  steps: {
    ...eachMethod(lowerCase, shorthand),
    all: shorthand(ANY_METHOD),
    route(builder, call) {
      const [options] = call.args;
      const { get } = recordOf(builder.file, options);
      const path = get("url", "path");
      return path && addRoute(builder, call, namesIn(builder.file, get("method")), path, options, undefined);
    },
    addHook(builder, call) {
      const name = literalOf(builder.file, call.args[0]) ?? "";
      if (!HOOKS.includes(name)) return chained(builder, call);
      const middleware = targetsOf(builder.file, [call.args[1]], labelOf(call, name));
      builder.middleware(call, { middleware: inPhase(HOOKS.indexOf(name), middleware) });
      return builder.on(call);
    },
    register,
    withTypeProvider: chained,
  },
};

function shorthand(method: string): CallReader {
  return (builder, call) => {
    const [path, second, third] = call.args;
    if (!path || !second || !call.receiver) return undefined;
    const hasOptions = third !== undefined || isRecord(builder.file, second);
    return addRoute(builder, call, [method], path, hasOptions ? second : undefined, hasOptions ? third : second);
  };
}

function addRoute(
  builder: Builder,
  call: CallView,
  methods: readonly string[],
  url: TextRange,
  options: TextRange | undefined,
  last: TextRange | undefined,
): Place | undefined {
  const { file } = builder;
  const { get } = recordOf(file, options);
  const inline =
    options && childRanges(givenValue(file, options)).find((each) => file.functionAt(each)?.symbol?.name === "handler");
  const given = last ?? inline ?? get("handler");
  if (!given || call.args.length > 3 || isOnOtherObject(builder, call)) return undefined;
  const path = pathOf(file, url);
  const label = handlerLabel(file, call, path);
  const middleware = HOOKS.flatMap((hook, phase) => inPhase(phase, targetsOf(file, [get(hook)], label)));
  const handler = targetOf(file, given, label);
  for (const name of methods) builder.route(call, { method: name.toUpperCase(), path, handler, middleware });
  return builder.on(call);
}

function register(builder: Builder, call: CallView): Place | undefined {
  const { file } = builder;
  const [plugin, settings] = call.args;
  if (!plugin || !call.receiver) return undefined;
  const parent = builder.on(call);
  const { get } = recordOf(file, settings);
  if (/^(?:@fastify\/|fastify-)autoload$/.test(file.importOf(plugin)[0] ?? "")) {
    const folder = folderNamedBy(file, get("dir"));
    const prefix = pathOf(file, recordOf(file, get("options")).get("prefix"));
    if (folder !== undefined)
      builder.mount(call, { parent: builder.declare(parent, "", "either"), child: folderPlace(folder), prefix });
    return parent;
  }
  const shared = sharedPlugin(file, plugin);
  if (shared) builder.same(parent, builder.parameterOf(shared), call);
  else builder.mount(call, { parent, child: builder.parameterOf(plugin), prefix: pathOf(file, get("prefix")) });
  return parent;
}

/** A function is a plugin by its type or its parameter's name, and the file's default export is the file's plugin. */
function readPlugins(builder: Builder): void {
  const { file } = builder;
  for (const symbol of file.symbols) {
    const at = { symbol: symbol.index, parameter: 0 };
    const type = symbol.function && symbol.type && nameIn(file.importOf(file.unwrap(symbol.type)), MODULE);
    if (symbol.function?.parameters[0]?.name === "fastify" || type?.startsWith("FastifyPlugin")) builder.declare(at);
    const shared = symbol.value && sharedPlugin(file, symbol.value);
    if (shared) builder.same(at, builder.parameterOf(shared), symbol);
  }
  const exported = file.exported("default") ?? file.exported("=");
  if (!exported || (file.callAt(exported) && !sharedPlugin(file, exported))) return;
  const own = { symbol: 0, parameter: 0 };
  builder.same(own, builder.parameterOf(sharedPlugin(file, exported) ?? exported), exported);
  mountInFolders(file, own);
}

/** These mounts count only if some file loads one of the folders. */
function mountInFolders(file: FileView, plugin: Place): void {
  const mount = { type: "mount", framework: "fastify", line: 1, isTentative: true } as const;
  let folder = folderOf(file.path);
  const prefix = pathOf(
    file,
    file.symbols.find(({ name }) => name === "autoPrefix")?.value ?? file.exported("autoPrefix"),
  );
  if (/^\.?auto_?hooks\./.test(fileNameOf(file.path)))
    file.mark({ type: "mount", parent: folderPlace(folder), child: plugin, isSame: true, line: 1 });
  else file.mark({ ...mount, parent: folderPlace(folder), child: plugin, prefix });
  for (; folder !== ""; folder = folderOf(folder)) {
    const segment = fileNameOf(folder).replace(/^_/, ":");
    file.mark({ ...mount, parent: folderPlace(folderOf(folder)), child: folderPlace(folder), prefix: segment });
  }
}

/** The function in `fp(plugin)`, which shares the instance of whoever registers it. */
function sharedPlugin(file: FileView, range: TextRange): TextRange | undefined {
  const call = file.callAt(file.unwrap(range));
  return call && calleeIn(file, call, /^fastify-plugin$/) !== undefined ? call.args[0] : undefined;
}

/** The folder in `join(__dirname, "routes")`. */
function folderNamedBy(file: FileView, range: TextRange | undefined): string | undefined {
  const [base, ...rest] = (range && file.callAt(givenValue(file, range))?.args) ?? [];
  const names = rest.map((each) => literalOf(file, each));
  if (!base || !/dirname|meta\.dir/.test(file.text(base)) || names.includes(undefined)) return undefined;
  return posix.join(posix.dirname(file.path), ...(names as string[])).replace(/^\.\/?$|\/$/, "");
}

function folderPlace(folder: string): Place {
  return { key: `fastify ${folder}` };
}
