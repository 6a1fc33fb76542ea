// gorilla/mux: a route is a chain of matchers in any order, which ends in a handler or a subrouter.

import type { CallView, Framework } from "../../../model/framework.ts";
import { ANY_METHOD, type Place } from "../../../model/marks.ts";
import { type Builder, type BuilderRules, type CallReader, readBuilder } from "../../shared/builder.ts";
import { chainAfter, chainTo } from "../../shared/chains.ts";
import { pathOf } from "../../shared/literals.ts";
import { use } from "../../shared/steps.ts";
import { labelOf, targetOf } from "../../shared/targets.ts";
import { methodsIn, routersOf } from "./routers.ts";

export const gorilla: Framework = {
  id: "gorilla",
  languages: ["go"],
  mayApply: (_, text) => /gorilla\/mux|\)\.\s*(?:Methods|Subrouter)\(/.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const MATCHER = /^(?:Path|PathPrefix|Methods|Host|Schemes|Headers|HeadersRegexp|Queries|MatcherFunc|Name|NewRoute)$/;
const HAS_PATH = /^(?:Path|PathPrefix|Handle|HandleFunc)$/;

const handle: CallReader = (builder, call) => {
  const { file } = builder;
  if (!call.receiver || call.args.length !== (HAS_PATH.test(call.name) ? 2 : 1)) return undefined;
  const { on, path, methods, isPrefix } = matchersOf(builder, call);
  const handler = targetOf(file, call.args.at(-1), labelOf(call, path));
  const pattern = isPrefix ? `${path}/*` : path;
  for (const method of methods.length > 0 ? methods : [ANY_METHOD])
    builder.route(call, { on, method, path: pattern, handler, keepsSlash: true });
  return on;
};

const RULES: BuilderRules = {
  framework: "gorilla",
  ...routersOf(/\/gorilla\/mux$/, /^NewRouter$/, /^Router$/),
  roles: { NewRouter: "either" },
  steps: {
    Handle: handle,
    HandleFunc: handle,
    Handler: handle,
    HandlerFunc: handle,
    Subrouter(builder, call) {
      const { on, path } = matchersOf(builder, call);
      return builder.group(call, path, [], on);
    },
    StrictSlash: (builder, call) => builder.on(call),
    Use: use(false),
  },
};

function matchersOf(
  builder: Builder,
  call: CallView,
): { on: Place; path: string; methods: string[]; isPrefix: boolean } {
  const { file } = builder;
  const before = chainTo(file, call);
  const own = before.slice(before.findLastIndex((each) => each !== call && !MATCHER.test(each.name)) + 1);
  const chain = call.name === "Subrouter" ? own : [...own, ...chainAfter(file, call)];
  const paths = chain.filter(({ name }) => HAS_PATH.test(name));
  const methods = chain.flatMap(({ name, args }) => (name === "Methods" ? args : []));
  return {
    on: builder.on(own[0] as CallView),
    path: paths.map(({ args }) => pathOf(file, args[0])).join(""),
    methods: methodsIn(file, methods),
    isPrefix: paths.at(-1)?.name === "PathPrefix",
  };
}
