// Gin: engines, groups and their middleware.

import type { Framework } from "../../../model/framework.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import { type BuilderRules, readBuilder } from "../../shared/builder.ts";
import { eachMethod, group, use, verb } from "../../shared/steps.ts";
import { ADDS_UPPER_CASE_ROUTE, methodsFirst, routersOf } from "./routers.ts";

export const gin: Framework = {
  id: "gin",
  languages: ["go"],
  mayApply: (_, text) => text.includes("gin-gonic/gin") || ADDS_UPPER_CASE_ROUTE.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const OPTIONS = { keepsSlash: true };

const RULES: BuilderRules = {
  framework: "gin",
  ...routersOf(/\/gin-gonic\/gin$/, /^(?:New|Default)$/, /^(?:Engine|RouterGroup|IRouter|IRoutes)$/),
  roles: { New: "application", Default: "application", Engine: "application" },
  steps: {
    ...eachMethod(String, (method) => verb(method, OPTIONS)),
    Any: verb(ANY_METHOD, OPTIONS),
    Handle: methodsFirst(OPTIONS),
    Match: methodsFirst(OPTIONS),
    Group: group,
    Use: use(true),
  },
};
