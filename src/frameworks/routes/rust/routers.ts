// What the frameworks of Rust have in common: route attributes, and handlers that are named like their module.

import type { FileView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { Target } from "../../../model/marks.ts";
import { decoratorsOf } from "../../shared/decorators.ts";
import { namesIn, pathOf } from "../../shared/literals.ts";
import { HTTP_METHODS } from "../../shared/steps.ts";
import { targetOf } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";

export const HAS_ROUTE_ATTRIBUTE = /#\[(?:\w+::)?(?:get|post|put|patch|delete|head|options|route)\(\s*"/;
const ROUTE = /^(?:get|post|put|patch|delete|head|options|route)$/;

/**
 * A handler is a router with its own routes, so that it can be mounted by name. Unless the file imports its attributes
 * from the framework's crate, they count only once the framework mounts it.
 */
export function readRouteAttributes(file: FileView, framework: string, crate: string): void {
  const attributes = HTTP_METHODS.map((method) => file.importOf(file.named(method.toLowerCase(), 0)));
  const isProved = [...attributes, ...file.wildcards].some((names) => names.includes(crate));
  for (const symbol of file.symbols.filter((each) => each.function)) {
    const on = { symbol: symbol.index };
    for (const attribute of decoratorsOf(file, symbol).filter(({ name }) => ROUTE.test(name))) {
      const { name, args } = attribute;
      const path = pathOf(file, args.positional[0]).replace(/\?.*/, "");
      const listed = args.entries.flatMap(({ key, value }) => (key === "method" ? namesIn(file, value) : []));
      const lines = linesOf(file, attribute);
      if (isProved) file.mark({ type: "router", framework, at: on });
      for (const method of (name === "route" ? listed : [name]).map((each) => each.toUpperCase()))
        file.mark({ type: "route", framework, on, needsApplication: true, method, path, handler: on, ...lines });
    }
  }
}

/** After `mod home; pub use home::*;` the name means both a module and a function, and a call picks the function. */
export function handlerOf(file: FileView, range: TextRange | undefined, label: string): Target | undefined {
  const or = targetOf(file, range, label);
  if (!range || !or || "symbol" in or || file.callAt(range)) return or;
  return { of: file.expressionAt(range, "callee"), or };
}
