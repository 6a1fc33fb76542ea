// The calls that most builders share: a verb, a group, a mount and middleware.

import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { type Action, ANY_METHOD, type RouteMark } from "../../model/marks.ts";
import type { Builder, CallReader } from "./builder.ts";
import { isRecord, isString, itemsOf, pathOf } from "./literals.ts";
import { handlerLabel, isOnOtherObject } from "./receivers.ts";
import { unrolled } from "./tables.ts";
import { labelOf, targetOf, targetsOf } from "./targets.ts";

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;

/** The actions of a class that has one method for each HTTP method. */
export const VERB_ACTIONS: readonly Action[] = HTTP_METHODS.map((method) => ({
  name: lowerCase(method),
  method,
  path: "",
}));

export interface VerbOptions extends Pick<RouteMark, "keepsSlash" | "concatenates"> {
  /** Whether the middleware comes after the handler, and not before it. */
  readonly handlerIsFirst?: boolean;
}

/** One step for each HTTP method, under the name that `spell` gives it. */
export function eachMethod(
  spell: (method: string) => string,
  step: (method: string) => CallReader,
): Record<string, CallReader> {
  return Object.fromEntries(HTTP_METHODS.map((method) => [spell(method), step(method)]));
}

export function lowerCase(method: string): string {
  return method.toLowerCase();
}

export function titleCase(method: string): string {
  return method.charAt(0) + method.slice(1).toLowerCase();
}

/** `router.get(path, …middleware, handler)`; the path may be a list. */
export function verb(method: string = ANY_METHOD, options: VerbOptions = {}): CallReader {
  return (builder, call) => {
    const [path, ...rest] = call.args;
    if (!path || rest.length === 0 || builder.file.functionAt(path)) return undefined;
    for (const each of itemsOf(builder.file, path))
      addRoute(builder, call, [method], pathOf(builder.file, each), rest, options);
    return builder.on(call);
  };
}

/** Adds a route for each method, whose handler and middleware are among `args`. */
export function addRoute(
  builder: Builder,
  call: CallView,
  methods: readonly string[],
  path: string,
  args: readonly TextRange[],
  { handlerIsFirst, ...options }: VerbOptions = {},
): void {
  const { file } = builder;
  const chain = args.flatMap((each) => itemsOf(file, each)).filter((each) => !isRecord(file, each));
  const last = handlerIsFirst ? chain.shift() : chain.pop();
  if (!last || isOnOtherObject(builder, call)) return;
  const label = handlerLabel(file, call, path);
  const middleware = targetsOf(file, chain, label);
  const handler = targetOf(file, last, label);
  for (const method of methods) builder.route(call, { method, path, handler, middleware, ...options });
}

/** `router.group(prefix, …middleware)`, which returns the group. */
export const group: CallReader = (builder, call) => {
  const { prefix, rest } = splitPrefix(builder.file, call);
  return builder.group(call, prefix, targetsOf(builder.file, rest, labelOf(call, prefix)));
};

/** `router.group(prefix, callback)`, which hands the group to the callback. */
export const groupWithCallback: CallReader = (builder, call) => {
  const { prefix, rest } = splitPrefix(builder.file, call);
  const child = builder.group(call, prefix);
  const callback = rest.at(-1);
  if (callback) builder.mount(call, { parent: child, child: builder.parameterOf(callback) });
  return child;
};

/** `router.mount(prefix, child)`; the prefix may be missing. */
export const mount: CallReader = (builder, call) => {
  if (call.args.length === 0) return undefined;
  for (const args of unrolled(builder.file, call)) {
    const prefix = args.length > 1 ? pathOf(builder.file, args[0]) : "";
    for (const child of itemsOf(builder.file, args.at(-1)))
      builder.mount(call, { parent: builder.on(call), child: builder.placeOf(child), prefix });
  }
  return builder.on(call);
};

/** `router.use(…middleware)`, perhaps after a prefix. With `isOrdered`, only for what is added after it. */
export function use(isOrdered: boolean): CallReader {
  return (builder, call) => {
    const hasPrefix = call.args[0] && isString(builder.file, call.args[0]);
    const prefix = hasPrefix ? pathOf(builder.file, call.args[0]) : "";
    const middleware = targetsOf(builder.file, call.args.slice(hasPrefix ? 1 : 0), labelOf(call, prefix));
    builder.middleware(call, { middleware, prefix, isOrdered });
    return builder.on(call);
  };
}

/** A call that returns the router it is made on. */
export const chained: CallReader = (builder, call) => (call.receiver ? builder.on(call) : undefined);

function splitPrefix(file: FileView, { args }: CallView): { prefix: string; rest: readonly TextRange[] } {
  const [first] = args;
  return first && !file.functionAt(file.unwrap(first))
    ? { prefix: pathOf(file, first), rest: args.slice(1) }
    : { prefix: "", rest: args };
}
