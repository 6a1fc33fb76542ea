// Rust's route attributes. A handler is a router with its own routes, so that it can be mounted by name.

import type { FileView } from "../../model/framework.ts";
import { decoratorsOf } from "./decorators.ts";
import { pathOf, wordsOf } from "./literals.ts";
import { linesOf } from "./names.ts";

export const HAS_ROUTE_ATTRIBUTE = /#\[(?:\w+::)?(?:get|post|put|patch|delete|head|options|route)\(\s*"/;
const ROUTE = /^(?:get|post|put|patch|delete|head|options|route)$/;

/** Unless `isProved`, a route counts only once the framework mounts its handler. */
export function readRouteAttributes(file: FileView, framework: string, isProved: boolean): void {
  for (const symbol of file.symbols.filter((each) => each.function)) {
    const on = { symbol: symbol.index };
    for (const attribute of decoratorsOf(file, symbol).filter(({ name }) => ROUTE.test(name))) {
      const { name, args } = attribute;
      const path = pathOf(file, args.positional[0]).replace(/\?.*/, "");
      const listed = args.entries.flatMap(({ key, value }) => (key === "method" ? wordsOf(file, value) : []));
      if (isProved) file.mark({ type: "router", framework, at: on });
      for (const method of (name === "route" ? listed : [name]).map((each) => each.toUpperCase()))
        file.mark({ type: "route", framework, on, method, path, handler: on, ...linesOf(file, attribute) });
    }
  }
}
