// GoFrame: servers and groups, and bound controllers, whose routes are in the `g.Meta` tag of each request type.

import type { FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { givenValue, pathOf } from "../../shared/literals.ts";
import { childRanges, fieldRange, typeOf } from "../../shared/nodes.ts";
import { resultsOf } from "../../shared/results.ts";
import { addRoute, eachMethod, groupWithCallback, HTTP_METHODS, use, verb } from "../../shared/steps.ts";
import { calleeOrValue } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";
import { routersOf } from "./routers.ts";

export const goframe: Framework = {
  id: "goframe",
  languages: ["go"],
  mayApply: (path, text) =>
    text.includes("gogf/gf") || (path.includes("internal/controller/") && /Req\) \(|return &/.test(text)),
  read(file) {
    readBuilder(file, RULES);
    for (const field of file.nodesOf("field_declaration")) readMeta(file, field);
    for (const symbol of file.symbols) if (symbol.function) readFunction(file, symbol);
  },
};

const framework = "goframe";
/** A request type is one router for each method that it accepts, told apart by the method's position here. */
const METHODS: readonly string[] = [ANY_METHOD, ...HTTP_METHODS];

const bindHandler: CallReader = (builder, call) => {
  const [pattern, ...rest] = call.args;
  const [, methods = "ALL", path = ""] = /^(?:([A-Za-z,]+):)?([^@]*)/.exec(pathOf(builder.file, pattern)) ?? [];
  addRoute(builder, call, methodsOf(methods), path, rest);
  return builder.on(call);
};

const RULES: BuilderRules = {
  framework,
  ...routersOf(/\/gogf\/gf\/.*\/g(?:http)?$/, /^(?:Get)?Server$/, /^(?:Server|RouterGroup)$/),
  roles: { Server: "application", GetServer: "application" },
  steps: {
    ...eachMethod(String, verb),
    ALL: verb(),
    BindHandler: bindHandler,
    Group: groupWithCallback,
    Middleware: use(true),
    Use: use(false),
    Bind(builder, call) {
      const parent = builder.on(call);
      for (const each of call.args)
        builder.mount(call, {
          parent,
          child: typeMadeBy(builder.file, each) ?? { of: calleeOrValue(builder.file, each) },
        });
      return parent;
    },
  },
};

function methodsOf(list: string): string[] {
  return list.split(",").map((each) => each.trim().toUpperCase().replace("ALL", ANY_METHOD));
}

function readMeta(file: FileView, field: TextRange): void {
  const [type, tag] = [fieldRange(field, "type"), fieldRange(field, "tag")];
  if (!type || !tag || !file.text(type).endsWith(".Meta")) return;
  const tags = new Map(Array.from(file.text(tag).matchAll(/(\w+):"([^"]*)"/g), ([, key, value]) => [key, value]));
  const request = file.symbols.findLast(({ start, end }) => start < field.start && field.end < end);
  const prefix = tags.get("path");
  if (!request || !prefix) return;
  const parent = { symbol: request.index };
  file.mark({ type: "router", framework, at: parent, prefix });
  for (const method of methodsOf(tags.get("method") ?? "ALL")) {
    const child = { ...parent, parameter: METHODS.indexOf(method) };
    file.mark({ type: "mount", framework, parent, child, line: file.lineAt(field.start) });
  }
}

/** A method that takes a request serves it; a function that returns a controller stands for it. */
function readFunction(file: FileView, symbol: SymbolView): void {
  const lines = linesOf(file, { start: symbol.nameStart, end: symbol.nameStart });
  const mount = (parent: Place, child: Place): void =>
    file.mark({ type: "mount", framework, parent, child, line: lines.start });
  for (const child of resultsOf(file, symbol).flatMap((each) => typeMadeBy(file, each) ?? []))
    mount({ symbol: symbol.index }, child);
  const list = fieldRange(symbol, "receiver");
  const [receiver] = list ? childRanges(list) : [];
  const owner = receiver && fieldRange(receiver, "type");
  const request = symbol.function?.parameters[1]?.type;
  if (!owner || !request || !file.text(request).endsWith("Req")) return;
  mount(typeAt(file, owner), typeAt(file, request));
  const handler = { symbol: symbol.index };
  METHODS.forEach((method, parameter) => {
    const on = { ...typeAt(file, request), parameter };
    file.mark({ type: "route", framework, on, needsApplication: true, method, path: "", handler, ...lines });
  });
}

function typeMadeBy(file: FileView, range: TextRange): Place | undefined {
  const value = givenValue(file, range);
  const type = typeOf(value) === "composite_literal" ? fieldRange(value, "type") : undefined;
  return type && typeAt(file, type);
}

function typeAt(file: FileView, type: TextRange): { readonly of: number } {
  return { of: file.expressionAt(file.unwrap(type), "type") };
}
