// The calls of scripts that may be HTTP requests: of `fetch` and its kin, of a library's client, or of a wrapper.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import { HOLE, type RequestMark } from "../../model/requests.ts";
import { TEMPLATE_LANGUAGES } from "../../model/templates.ts";
import { givenValue, isRecord, recordOf } from "../shared/literals.ts";
import { childRanges, typeOf } from "../shared/nodes.ts";
import { SCRIPT_HOSTS, scriptCalls } from "../shared/scripts.ts";
import { textOfFile } from "../shared/written.ts";
import { bindInstances, clientAt, isLibraryClient, isPlainClient, ownBaseOf, readBases } from "./instances.ts";
import { UrlReader } from "./url-reader.ts";

export const httpClients: Framework = {
  id: "http-clients",
  languages: [...SCRIPT_HOSTS, ...TEMPLATE_LANGUAGES],
  mayApply: (_, text) => MAY_REQUEST.test(text),
  bind: bindInstances,
  read(file) {
    readBases(file);
    for (const call of possibleRequestsIn(file)) readCall(file, call);
  },
};

/** A client may come from another file, and then this one never names a library. */
const MAY_REQUEST =
  /[fF]etch\w*[(<.]|axios|\bky\b|XMLHttpRequest|EventSource\(|\b(?:url|path): *["'`]\/|\.(?:post|put|patch)[(<]|(?:[aA]pi|[hH]ttp|[cC]lient|[rR]equest)\w*(?:\s*\.\w+)?[(<]|[\w>]\(\s*(?:["']\w+["'], *)?(?:["'`]\/\w|`\$\{[\w.]+\}\/)/;
const VERB = /^\$?(get|post|put|patch|del|delete|head|options)(?:Form|JSON|Json)?$/i;
const CLIENT_NAME = /api|http|client|request|axios|fetch|ajax|backend|\bky\b|\brest\b|agent|^(?:\$|jQuery)$/i;
/** The name of a function that may take a path which does not start with a slash. */
const WRAPPER_NAME =
  /^(?:get|post|put|patch|del|delete)(?:$|With|Json|JSON|Data|Form)|api|http|request|fetch|ajax|^(?:send|call)$/i;
/** These take paths too, and make no request. */
const NO_REQUEST =
  /^(?:require|import|join|resolve|\w*[sS]With|startsWith|includes|replace|split|push|navigate\w*|redirect|goto|use|route|all|describe|it|test|to[A-Z]\w*|mock\w*|readFile\w*|Controller|Get|Post|Put|Patch|Delete)$/;
const ROUTER = /^(?:this\.)?(?:app|router|routes?|server|fastify|\w+Router)$/;
const GLOBAL_FETCH = /^(?:(?:window|globalThis|self)\.)?fetch$|^(?:node-fetch|cross-fetch|undici)\.(?:default|fetch)$/;
const NUXT_FETCH = /^(?:#\w+\.)?use(?:Lazy)?Fetch$/;
const PATH_START = /^(?:["'`]\/(?![/*])|`\$\{[^}]+\}\/|[\w.]+ \+ ["'`]\/)/;
const HOLDS_URL = /^\{[^}]*\b(?:url|path|endpoint)\b/;
/** Captures the name of a call whose first or second argument starts as those two say. */
const TAKES_PATH =
  /\((?=\s*(?:[^(),]{1,40},\s*)?(?:["'`]\/|`\$\{|[\w.]+ \+ ["'`]\/|\{[^}]{0,300}?\b(?:url|path|endpoint)\b))(?<=([\w$]+)(?:<[^()]{0,200}>)?\()/g;
const SENDS = /^(?:post|put|patch|open|sendBeacon|EventSource)$/;
const MAX_HEAD = 300;

type Reading = Pick<RequestMark, "method" | "path" | "client" | "isLikely" | "isGuess">;

/** By their text alone, since most calls are ruled out here. */
function possibleRequestsIn(file: FileView): CallView[] {
  const takers = new Set(Array.from(textOfFile(file).matchAll(TAKES_PATH), ([, name]) => name));
  const verdicts = new Map<string, boolean>();
  const mayBe = (name: string): boolean =>
    !NO_REQUEST.test(name) &&
    (takers.has(name) || SENDS.test(name) || CLIENT_NAME.test(name) || WRAPPER_NAME.test(name) || VERB.test(name));
  const passes = (name: string): boolean => verdicts.getOrInsertComputed(name, mayBe);
  const calls = SCRIPT_HOSTS.includes(file.language)
    ? file.callsNamed(passes)
    : scriptCalls(file).filter(({ name }) => passes(name));
  return calls.filter((call) => mayRequest(file, call));
}

function mayRequest(file: FileView, { name, args, receiver, isNew }: CallView): boolean {
  const [first] = args;
  if (!first) return false;
  if (isNew) return name === "EventSource";
  if (SENDS.test(name) || CLIENT_NAME.test(name)) return true;
  const starts = args.slice(0, 2).map(({ start, end }) => file.text({ start, end: Math.min(end, start + MAX_HEAD) }));
  if (starts.some((text) => PATH_START.test(text) || HOLDS_URL.test(text))) return true;
  if (!WRAPPER_NAME.test(name) && !VERB.test(name)) return false;
  const on = receiver ? file.text({ start: Math.max(receiver.start, receiver.end - 40), end: receiver.end }) : "this";
  return on === "this" || CLIENT_NAME.test(on) || /^.{0,60}(?:url|path|endpoint|route|\/)/i.test(starts[0] as string);
}

function readCall(file: FileView, call: CallView): void {
  const isRoute =
    call.receiver &&
    ROUTER.test(file.text(call.receiver)) &&
    call.args.length > 1 &&
    !isRecord(file, call.args[1] as TextRange);
  if (isRoute) return;
  const symbol = file.symbolAround(call.namePosition).index;
  for (const first of branchesOf(file, call.args[0] as TextRange)) {
    const taken = { ...call, args: [first, ...call.args.slice(1)] };
    const reader = new UrlReader(file, symbol);
    const direct = builtInRequest(file, reader, taken);
    const reading = direct ?? clientRequest(file, reader, taken);
    const args = direct || isLibraryClient(file, call.receiver ?? call.callee) ? undefined : reader.argumentsOf(taken);
    const texts = [
      reading.path,
      ...(args ?? []).slice(0, 2).flatMap(({ text, entries = {} }) => text ?? Object.values(entries)),
    ];
    const isPath = (text: string): boolean =>
      /[\w/]/.test(text.replace(HOLE, "").replaceAll(COMPUTED, "")) ||
      Array.from(text.matchAll(HOLE), ([, at]) => reader.holes?.[Number(at)]).some(
        (hole) => hole && ("of" in hole || hole.isPath),
      );
    if (!texts.some(isPath)) continue;
    const isOnSelf = (call.receiver && /^(?:this|super)$/.test(file.text(call.receiver))) || undefined;
    file.mark({
      type: "request",
      ...reading,
      call: args && { callee: file.calleeOf(call), args, isOnSelf },
      holes: reader.holes,
      symbol,
      line: file.lineAt(call.namePosition),
    });
  }
}

/** Both sides of `isNew ? "/users" : "/users/me"`. */
function branchesOf(file: FileView, range: TextRange): TextRange[] {
  const value = givenValue(file, range);
  return typeOf(value) === "ternary_expression" ? childRanges(value).slice(1) : [range];
}

/** A request by what the browser or Nuxt supplies. */
function builtInRequest(file: FileView, reader: UrlReader, call: CallView): Reading | undefined {
  const [first, second] = call.args as [TextRange, TextRange?];
  if (call.isNew) return { method: "GET", path: reader.url(first) };
  if (call.name === "sendBeacon") return { method: "POST", path: reader.url(first) };
  if (call.name === "open" && call.receiver && second) {
    const isXhr = file.callAt(givenValue(file, call.receiver))?.name === "XMLHttpRequest";
    return isXhr ? { method: reader.text(first), path: reader.url(second) } : undefined;
  }
  if (!/fetch$/i.test(call.name)) return undefined;
  const name = file.importOf(file.calleeOf(call)).join(".");
  // SvelteKit hands `fetch` to a loader.
  const isHandedOver = call.name === "fetch" && /(?:^|\/)\+[\w.]+$/.test(file.path);
  if (!isHandedOver && (!(GLOBAL_FETCH.test(name) || NUXT_FETCH.test(name)) || file.originOf(call.callee)))
    return undefined;
  const base = ownBaseOf(file, reader, call) ?? "";
  const [url = first] = file.functionAt(first)?.results ?? [];
  return { method: reader.entry(second, "method", "GET"), path: base + reader.url(url) };
}

/** The call as a library's client would take it. */
function clientRequest(file: FileView, reader: UrlReader, call: CallView): Reading {
  const [first, second] = call.args as [TextRange, TextRange?];
  const verb = VERB.exec(call.name)?.[1]?.toUpperCase().replace(/^DEL$/, "DELETE");
  const holder = call.receiver && (verb || /^(?:request|raw)$/.test(call.name)) ? call.receiver : call.callee;
  // `request({ url })`, and a generated client's `request(settings, { method, url })`.
  const settings = call.args.slice(0, 2).find((each) => recordOf(file, each).get("url", "path"));
  const isForwarded = !verb && !second && /^(?:config|options|opts|settings)$/i.test(file.text(first));
  // Angular's `http.request("GET", url)`.
  const isMethodFirst = !verb && second && /^(?:["'](?:get|post|put|patch|delete)["']|method)$/i.test(file.text(first));
  const isInSettings =
    isForwarded ||
    (settings && (settings === first || (!verb && !PATH_START.test(file.text(first)) && !isMethodFirst)));
  const record = recordOf(file, settings);
  const own = isInSettings
    ? reader.entry(settings ?? first, isForwarded || record.get("url") ? "url" : "path", COMPUTED)
    : reader.url(isMethodFirst ? second : first);
  const methodKey = call.name === "ajax" && record.get("type") ? "type" : "method";
  const method =
    verb ??
    (isMethodFirst ? reader.text(first) : reader.entry(isInSettings ? (settings ?? first) : second, methodKey, "GET"));
  const base = ownBaseOf(file, reader, call);
  const path = base === undefined ? own : `${base.replace(/\/$/, "")}/${own.replace(/^\//, "")}`;
  if (isPlainClient(file, holder) || (base !== undefined && isLibraryClient(file, holder))) return { method, path };
  const isNamed = CLIENT_NAME.test(
    file.text({ start: Math.max(call.start, call.namePosition - 40), end: call.namePosition }).replace(/\??\.$/, ""),
  );
  const isLikely =
    (verb !== undefined && (isNamed || isInSettings || /^(?:POST|PUT|PATCH)$/.test(verb))) ||
    (isInSettings && record.get("method") !== undefined && !record.get("handler", "schema")) ||
    (!verb &&
      file.originOf(call.callee)?.kind !== "parameter" &&
      /fetch|request$|^(?:ajax|api|http|useSWR\w*)$|^use\w*Api/i.test(call.name));
  const hasHandler =
    call.args.length > 1 &&
    file.functionAt(call.args.at(-1) as TextRange) &&
    !/^(?:\$|jQuery)$/.test(file.text(holder));
  return {
    method,
    path,
    client: clientAt(file, holder),
    isLikely: (isLikely && !hasHandler) || undefined,
    isGuess: base !== undefined || undefined,
  };
}
