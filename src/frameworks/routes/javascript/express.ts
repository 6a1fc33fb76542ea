// Express: applications and routers, `route` chains, and `use`, which takes both middleware and routers.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { givenValue, isString, itemsOf, pathOf } from "../../shared/literals.ts";
import { typeOf } from "../../shared/nodes.ts";
import { ADDS_ROUTES, SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { addRoute, eachMethod, lowerCase, verb } from "../../shared/steps.ts";
import { unrolled } from "../../shared/tables.ts";
import { calleeIn, labelOf, nameIn, targetOf } from "../../shared/targets.ts";

export const express: Framework = {
  id: "express",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => /["']express["'-]/.test(text) || ADDS_ROUTES.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const MODULE = /^express(?:-promise-router|-serve-static-core)?$/;
/** The first argument of `use` is a prefix or middleware, and of a value from elsewhere only its name tells which. */
const PATH_NAME =
  /(?:[Pp]ath|[Pp]refix|[Uu]rl|[Bb]ase|[Rr]oot|[Vv]ersion|[Ee]ndpoint|\b[A-Z][A-Z\d_]+)$|^(?:config|settings|env|paths|process)\.[\w.]+$/;

const use: CallReader = (builder, call) => {
  if (!call.receiver || call.args.length === 0) return undefined;
  for (const args of unrolled(builder.file, call)) useOnce(builder, call, args);
  return builder.on(call);
};

function useOnce(builder: Builder, call: CallView, args: readonly TextRange[]): void {
  const { file } = builder;
  const first = args[0] as TextRange;
  const paths = itemsOf(file, first);
  const isWritten = paths.every((each) => isString(file, each) || typeOf(each) === "regex");
  const hasPath = isWritten || (args.length > 1 && PATH_NAME.test(file.text(first)));
  const chain = args.slice(hasPath ? 1 : 0).flatMap((each) => itemsOf(file, each));
  const parent = builder.on(call);
  for (const path of hasPath ? paths : [undefined]) {
    const prefix = pathOf(file, path);
    chain.forEach((each, at) => {
      const otherwise = targetOf(file, each, labelOf(call, prefix));
      // The fraction keeps the arguments of one call in their order.
      const line = file.lineAt(call.namePosition) - 1 + (at + 1) / chain.length;
      file.mark({ type: "mount", framework: "express", parent, child: builder.placeOf(each), prefix, otherwise, line });
    });
  }
}

const RULES: BuilderRules = {
  framework: "express",
  creates(builder, call) {
    const name = call.args.length < 2 ? calleeIn(builder.file, call, MODULE) : undefined;
    if (name === "") return builder.create(call, "", "application");
    return name === "Router" ? builder.create(call) : undefined;
  },
  isRouterType: (names) => /^(?:Express|Application|I?Router)$/.test(nameIn(names, MODULE) ?? ""),
  roles: { Express: "application", Application: "application" },
  steps: {
    ...eachMethod(lowerCase, method),
    all: method(ANY_METHOD),
    route: (builder, call) => (call.args.length === 1 && call.receiver ? builder.on(call) : undefined),
    use,
  },
};

function method(name: string): CallReader {
  const plain = verb(name);
  return (builder, call) => {
    const route = routeCallOf(builder.file, call);
    if (!route) return call.receiver && plain(builder, call);
    addRoute(builder, call, [name], pathOf(builder.file, route.args[0]), call.args);
    return builder.on(call);
  };
}

/** The `route(path)` at the head of a chain of verbs. */
function routeCallOf(file: FileView, call: CallView): CallView | undefined {
  for (let at: CallView | undefined = call; at?.receiver; ) {
    const previous = file.callAt(givenValue(file, at.receiver));
    if (previous?.name === "route") return previous;
    at = previous && previous.end < at.end && Object.hasOwn(RULES.steps, previous.name) ? previous : undefined;
  }
  return undefined;
}
