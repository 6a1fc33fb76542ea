// What the routers of Go have in common.

import type { FileView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { BuilderRules, CallReader } from "../../shared/builder.ts";
import { namesIn, pathOf } from "../../shared/literals.ts";
import { addRoute, type VerbOptions } from "../../shared/steps.ts";
import { calleeIn, nameIn } from "../../shared/targets.ts";

/** A file may add routes to a field whose type, and so whose import, is in another file. */
export const ADDS_UPPER_CASE_ROUTE = /\.(?:GET|POST|PUT|PATCH|DELETE)\("/;

/** The functions of a package that make a router, and the types that are one. */
export function routersOf(
  module: RegExp,
  makers: RegExp,
  types: RegExp,
): Required<Pick<BuilderRules, "creates" | "isRouterType">> {
  return {
    creates: (builder, call) =>
      makers.test(call.name) && calleeIn(builder.file, call, module) === call.name ? builder.create(call) : undefined,
    isRouterType: (names) => types.test(nameIn(names, module) ?? ""),
  };
}

/** `router.Handle(methods, path, …handlers)`. */
export function methodsFirst(options?: VerbOptions): CallReader {
  return (builder, call) => {
    const [methods, path, ...rest] = call.args;
    if (rest.length === 0) return undefined;
    addRoute(builder, call, methodsIn(builder.file, [methods]), pathOf(builder.file, path), rest, options);
    return builder.on(call);
  };
}

/** From strings, constants such as `http.MethodGet`, and lists of them. */
export function methodsIn(file: FileView, ranges: readonly (TextRange | undefined)[]): string[] {
  return ranges.flatMap((each) => namesIn(file, each)).map((word) => word.replace(/^Method/, "").toUpperCase());
}
