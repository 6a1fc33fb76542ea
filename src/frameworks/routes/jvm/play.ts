// Play: the lines of conf/routes, and the routes files that it includes under a prefix.

import type { Framework } from "../../../model/framework.ts";
import type { Place } from "../../../model/marks.ts";
import { firstOf, methodOf, typeNamed } from "../../shared/names.ts";
import { linesOf } from "../../shared/view.ts";

export const playRoutes: Framework = {
  id: "play",
  languages: ["play"],
  mayApply: (path) => ROUTES_FILE.test(path),
  read(file) {
    const [, root = "", own = ""] = ROUTES_FILE.exec(file.path) ?? [];
    const on = own ? packageNamed(own) : { key: `play ${root}routes` };
    file.mark({ type: "router", framework, at: on, role: own ? undefined : "application" });
    for (const call of file.calls) {
      const [path = "", action = ""] = call.args.map((each) => file.text(each));
      const names = action.split(".");
      const name = names.pop() as string;
      const lines = linesOf(file, call);
      if (call.name === "->") {
        const child = packageNamed(names.join("."));
        file.mark({ type: "mount", framework, parent: on, child, prefix: path, line: lines.start });
        continue;
      }
      const type = typeNamed(file, names);
      const handler = firstOf([methodOf(file, type, name), file.member(type, name, "callee")]);
      file.mark({ type: "route", framework, on, needsApplication: true, method: call.name, path, handler, ...lines });
    }
  },
};

const framework = "play";
const ROUTES_FILE = /^(.*\/|)(?:conf|resources)\/(?:([\w.]+)\.)?routes$/;

/** `admin.routes` is compiled to `admin.Routes`. */
function packageNamed(name: string): Place {
  return { key: `play package ${name}` };
}
