// Uses of a route by its name: Rails' helpers, Laravel's and Ziggy's `route`, Django's `reverse` and `url`, and `url_for`.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { ANY_METHOD } from "../../model/marks.ts";
import type { LinkMark } from "../../model/requests.ts";
import { argumentsOf, literalOf } from "../shared/literals.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";

const RUBY = ["ruby", "erb", "haml", "slim"];
const PYTHON = ["python", "jinja", "html"];

export const namedRoutes: Framework = {
  id: "named-routes",
  languages: [...RUBY, ...PYTHON, "php", "blade", ...SCRIPT_HOSTS],
  mayApply: (path, text) =>
    (RUBY_FILE.test(path)
      ? /\w_(?:path|url)\b/
      : /(?:[rR]oute|reverse(?:_lazy)?|redirect|url_for)\(\s*["']|\{%-? *url /
    ).test(text),
  read(file) {
    const read = RUBY.includes(file.language) ? railsLink : PYTHON.includes(file.language) ? pythonLink : laravelLink;
    for (const call of file.callsNamed((name) => /url|path|route|reverse|redirect/i.test(name))) {
      const link = read(file, call);
      if (!link) continue;
      const [symbol, line] = [file.symbolAround(call.namePosition).index, file.lineAt(call.namePosition)];
      file.mark({ type: "link", ...link, method: methodAround(file, call), symbol, line });
    }
  },
};

type Link = Pick<LinkMark, "frameworks" | "name" | "unless">;

const RUBY_FILE = /\.(?:rb|erb|haml|slim)$/;
const HELPER = /^(\w+)_(?:path|url)$/;
const HOLDS_HELPERS = /(?:url_helpers|[rR]outes|helpers|main_app|\bh)$/;
const ROUTE_NAME = /^[\w.:-]+$/;
const AROUND = 160;
/** `form.post(route("…"))`, `patch story_path(story)` */
const SENT_BY = /\b(post|put|patch|delete)(?:Json)?[( ]\s*$/;
const STATED = /\b(?:turbo_)?method["']?\s*(?::|=>|=)\s*[:"']+(\w+)/;
const SUBMITS = /\bform_(?:with|for|tag)\b|\b(?:form)?action=["'][^"']*$|\bbutton_to\b/;

function railsLink(file: FileView, call: CallView): Link | undefined {
  const name = HELPER.exec(call.name)?.[1];
  if (!name || (call.receiver && !HOLDS_HELPERS.test(file.text(call.receiver)))) return undefined;
  const isVariable =
    !call.receiver && file.originOf({ start: call.namePosition, end: call.namePosition + call.name.length });
  return isVariable ? undefined : { frameworks: ["rails"], name, unless: file.calleeOf(call) };
}

function pythonLink(file: FileView, call: CallView): Link | undefined {
  const isFlask = call.name === "url_for";
  if (!isFlask && !/^(?:reverse(?:_lazy)?|redirect|%?url)$/.test(call.name)) return undefined;
  if (call.name === "url" && file.language === "python") return undefined;
  const name = nameIn(file, call);
  return name ? { frameworks: isFlask ? ["flask"] : ["django"], name } : undefined;
}

/** `$request->route("id")` reads a parameter. */
function laravelLink(file: FileView, call: CallView): Link | undefined {
  if (!/^(?:\$?route|to_route|(?:temporaryS|s)ignedRoute|redirectToRoute)$/.test(call.name)) return undefined;
  const on = call.receiver && file.text(call.receiver);
  const name =
    !on || call.name !== "route" || /^(?:redirect\(\)|url\(\)|Redirect|URL|this|window)$/.test(on)
      ? nameIn(file, call)
      : undefined;
  return name ? { frameworks: ["laravel"], name } : undefined;
}

function nameIn(file: FileView, { args }: CallView): string | undefined {
  const name = literalOf(file, argumentsOf(file, args).positional[0]);
  return name && ROUTE_NAME.test(name) ? name : undefined;
}

/** By the text of the line, and of those that continue it. */
function methodAround(file: FileView, { start, end }: CallView): string | undefined {
  const before = /(?:.*[,(]\s*\n)*.*$/.exec(file.text({ start: Math.max(0, start - AROUND), end: start }))?.[0] ?? "";
  const after = /^(?:.*,\s*\n)*.*/.exec(file.text({ start: end, end: end + AROUND }))?.[0] ?? "";
  const method = SENT_BY.exec(before)?.[1] ?? STATED.exec(after)?.[1] ?? STATED.exec(before)?.[1];
  return method?.toUpperCase() ?? (SUBMITS.test(before) ? ANY_METHOD : undefined);
}
