// `fetch` and axios: a call whose path is written out is a request, which is linked to the route that serves it.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { ANY_METHOD, COMPUTED, CONSTANT, DEFAULT_CLIENT } from "../../model/marks.ts";
import { isRecord, literalOf, pathOf, recordOf } from "../shared/literals.ts";
import { bindHandles, callsInto } from "../shared/native.ts";
import { childRanges } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const httpClients: Framework = {
  id: "http-clients",
  languages: [...SCRIPT_LANGUAGES, "vue", "svelte", "astro"],
  mayApply: (_, text) => MAY_REQUEST.test(text),
  bind(file) {
    const handles = callsInto(file, AXIOS, /^create$/).map(({ call }, at) => {
      const client = file.bridge(`${DEFAULT_CLIENT} ${at} ${file.path}`);
      return [call, namesBase(file, call) ? client : file.bridge(DEFAULT_CLIENT)] as const;
    });
    bindHandles(file, handles);
  },
  read(file) {
    readBases(file);
    for (const call of file.calls) if (call.args.length > 0 && !call.isNew) readRequest(file, call);
  },
};

/** An instance may come from another file, and then this one never names axios. */
const MAY_REQUEST =
  /\bfetch\(|axios|\burl: *["'`]\/|\.(?:get|post|put|patch|delete|head)(?:<[^()]{0,200}>)?\(\s*(?:["'`][\w-]*\/|`\$\{[\w.]+\}\/)/;
const AXIOS = /^axios$/;
const VERB = /^(get|post|put|patch|delete|head|options)(?:Form)?$/;
const FETCH = /^(?:(?:window|globalThis|self)\.)?fetch$/;

function readBases(file: FileView): void {
  for (const { call } of callsInto(file, AXIOS, /^create$/)) {
    if (!namesBase(file, call)) continue;
    const base = recordOf(file, call.args[0]).get("baseURL") ?? call.args[0];
    file.mark({ type: "base", client: file.expressionAt(call), path: pathOf(file, base) });
  }
  for (const assignment of file.nodesOf("assignment_expression")) {
    const [target, value] = childRanges(assignment);
    const member = target && file.memberAt(target);
    const defaults = member?.name === "baseURL" && member.object ? file.memberAt(member.object) : undefined;
    if (defaults?.name === "defaults" && defaults.object)
      file.mark({ type: "base", client: clientAt(file, defaults.object), path: pathOf(file, value) });
  }
}

/** Settings that are not written out may hold a base too. */
function namesBase(file: FileView, { args: [settings] }: CallView): boolean {
  return settings !== undefined && (recordOf(file, settings).get("baseURL") !== undefined || isOpen(file, settings));
}

function isOpen(file: FileView, settings: TextRange): boolean {
  return (
    !isRecord(file, settings) || recordOf(file, settings).positional.some((item) => file.text(item).startsWith("..."))
  );
}

function readRequest(file: FileView, call: CallView): void {
  const [first, second] = call.args as [TextRange, TextRange?];
  const request = (method: string, path: string, client?: ExpressionId, isGuess?: boolean): void => {
    const symbol = file.symbolAround(call.namePosition).index;
    if (path.includes("/") || path.search(CONSTANT) >= 0 || isAxios(file, call.receiver ?? call.callee))
      file.mark({ type: "request", method, path, client, isGuess, symbol, line: file.lineAt(call.namePosition) });
  };
  const verb = call.receiver && VERB.exec(call.name)?.[1];
  if (call.name === "fetch") {
    const isGlobal = FETCH.test(file.importOf(file.calleeOf(call)).join(".")) && !file.originOf(call.callee);
    if (isGlobal) request(methodIn(file, second), pathOf(file, first));
  } else if (verb && isRecord(file, first)) {
    // A client that is generated from an OpenAPI description, whose base is set elsewhere.
    const path = literalOf(file, recordOf(file, first).get("url"));
    if (path) request(verb.toUpperCase(), path.replace(/\{\w+\}/g, COMPUTED), undefined, true);
  } else if (verb) {
    const isRoute = file.functionAt(call.args.at(-1) as TextRange) !== undefined;
    const hasOwnBase = call.args.some((each) => recordOf(file, each).get("baseURL"));
    if (!isRoute && !hasOwnBase)
      request(verb.toUpperCase(), pathOf(file, first), clientAt(file, call.receiver as TextRange));
  } else if (!call.receiver || call.name === "request") {
    const settings = recordOf(file, first);
    const url =
      settings.get("url") ?? (/^["'`]\//.test(file.text(first)) && isAxios(file, call.callee) ? first : undefined);
    if (url && !settings.get("baseURL") && !recordOf(file, second).get("baseURL"))
      request(
        methodIn(file, url === first ? second : first),
        pathOf(file, url),
        clientAt(file, call.receiver ?? call.callee),
      );
  }
}

function methodIn(file: FileView, settings: TextRange | undefined): string {
  const method = recordOf(file, settings).get("method");
  if (method) return literalOf(file, method)?.toUpperCase() ?? ANY_METHOD;
  return settings && isOpen(file, settings) ? ANY_METHOD : "GET";
}

function clientAt(file: FileView, range: TextRange): ExpressionId {
  return isAxios(file, range) ? file.bridge(DEFAULT_CLIENT) : file.expressionAt(range);
}

function isAxios(file: FileView, range: TextRange): boolean {
  return /^axios(?: default)?$/.test(file.importOf(file.expressionAt(range)).join(" "));
}
