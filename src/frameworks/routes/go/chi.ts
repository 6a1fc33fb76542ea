// Chi: routers, `Route` and `Group` callbacks, mounts, and middleware by `Use` and `With`.

import type { Framework } from "../../../model/framework.ts";
import { type BuilderRules, readBuilder } from "../../shared/builder.ts";
import { eachMethod, groupWithCallback, mount, titleCase, use, verb } from "../../shared/steps.ts";
import { labelOf, targetsOf } from "../../shared/targets.ts";
import { methodsFirst, routersOf } from "./routers.ts";

export const chi: Framework = {
  id: "chi",
  languages: ["go"],
  mayApply: (_, text) => /go-chi\/chi|\.(?:Get|Post|Put|Patch|Delete)\("\/[^"\n]*", /.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const RULES: BuilderRules = {
  framework: "chi",
  ...routersOf(/\/go-chi\/chi(?:\/v\d+)?$/, /^New(?:Router|Mux)$/, /^(?:Router|Mux)$/),
  roles: { NewRouter: "either", NewMux: "either", Mux: "either" },
  steps: {
    ...eachMethod(titleCase, verb),
    Handle: verb(),
    HandleFunc: verb(),
    Method: methodsFirst(),
    MethodFunc: methodsFirst(),
    Route: groupWithCallback,
    Group: groupWithCallback,
    // What is below `StripPrefix` has its whole prefix from there.
    Mount: (builder, call) =>
      call.args.some((each) => builder.file.callAt(each)?.name === "StripPrefix")
        ? builder.on(call)
        : mount(builder, call),
    Use: use(false),
    With: (builder, call) => builder.group(call, "", targetsOf(builder.file, call.args, labelOf(call))),
  },
};
