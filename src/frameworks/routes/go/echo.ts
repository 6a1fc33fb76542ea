// Echo: instances, groups and their middleware. A route's own middleware is written after its handler.

import type { Framework } from "../../../model/framework.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import { type BuilderRules, readBuilder } from "../../shared/builder.ts";
import { eachMethod, group, use, verb } from "../../shared/steps.ts";
import { ADDS_UPPER_CASE_ROUTE, methodsFirst, routersOf } from "./routers.ts";

export const echo: Framework = {
  id: "echo",
  languages: ["go"],
  mayApply: (_, text) => text.includes("labstack/echo") || ADDS_UPPER_CASE_ROUTE.test(text),
  read: (file) => void readBuilder(file, RULES),
};

const OPTIONS = { handlerIsFirst: true, keepsSlash: true };

const RULES: BuilderRules = {
  framework: "echo",
  ...routersOf(/\/labstack\/echo(?:\/v\d+)?$/, /^New$/, /^(?:Echo|Group)$/),
  roles: { New: "application", Echo: "application" },
  steps: {
    ...eachMethod(String, (method) => verb(method, OPTIONS)),
    Any: verb(ANY_METHOD, OPTIONS),
    Add: methodsFirst(OPTIONS),
    Match: methodsFirst(OPTIONS),
    Group: group,
    Pre: use(false),
    Use: use(true),
  },
};
