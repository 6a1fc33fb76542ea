// Django's URL configuration: lists of patterns, their includes, and the routers of Django REST framework.

import { UNKNOWN } from "../../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, COMPUTED, type Place, type RouteMark, type Target } from "../../../model/marks.ts";
import { argumentsOf, givenValue, literalOf, pathOf, recordOf } from "../../shared/literals.ts";
import { childRanges, fieldRange, typeOf, unwrapped } from "../../shared/nodes.ts";
import { VERB_ACTIONS } from "../../shared/steps.ts";
import { calleeIn, labelOf, targetOf } from "../../shared/targets.ts";
import { linesOf, perFile } from "../../shared/view.ts";
import { VIEWSET_ACTIONS } from "./django-views.ts";

export const django: Framework = {
  id: "django",
  languages: ["python"],
  mayApply: (_, text) =>
    /urlpatterns|ROOT_URLCONF|django\.(?:conf\.)?urls import .*(?:path|url\b|\()|routers\b|[Rr]outer\.register\(/.test(
      text,
    ),
  read(file) {
    for (const assignment of file.nodesOf("assignment", "augmented_assignment")) {
      const [left, right] = [fieldRange(assignment, "left"), fieldRange(assignment, "right")];
      if (left && right && typeOf(left) === "identifier") readAssignment(file, left, right);
    }
    for (const { index, function: callable } of file.symbols) {
      for (const result of callable?.results ?? [])
        if (holdsPatterns(file, result)) addPatterns(file, result, { symbol: index });
    }
    for (const call of file.calls) {
      const [last, { receiver, name }] = [call.args.at(-1), call];
      if (!last || !receiver) continue;
      if (name === "register") addViewSet(file, call, receiver);
      else if (/^(?:append|extend|insert)$/.test(name) && holdsPatterns(file, call))
        addPatterns(file, last, placeOf(file, receiver));
    }
  },
};

const framework = "django";
const ROUTE = { type: "route", framework, concatenates: true, needsApplication: true } as const;
const PATTERN = /(?:^|\.)(?:path|re_path|url)$/;
const SEQUENCE = /^(?:list|tuple|binary_operator|list_splat|conditional_expression)$/;
const MAX_NESTING = 100;
const namespaceOf = perFile((file) => {
  const name = literalOf(file, file.symbols.find((each) => each.name === "app_name")?.value);
  return { prefix: name ? `${name}:` : "" };
});

function readAssignment(file: FileView, left: TextRange, right: TextRange): void {
  if (file.text(left) === "ROOT_URLCONF") {
    const at = { of: file.module(literalOf(file, right) ?? ".urls") };
    file.mark({ type: "router", framework, at, role: "application" });
    return;
  }
  const call = file.callAt(right);
  const isRouter = call && /Router$/.test(calleeIn(file, call, /^rest_framework/) ?? "");
  const isRoot = file.text(left) === "urlpatterns";
  if (!isRouter && !isRoot && !holdsPatterns(file, right)) return;
  const at = placeOf(file, left);
  if (isRouter || (isRoot && "symbol" in at)) file.mark({ type: "router", framework, at });
  if (isRoot && "symbol" in at) file.mark({ type: "mount", parent: { symbol: 0 }, child: at, isSame: true, line: 1 });
  if (!isRouter) addPatterns(file, right, at);
  else if (call.name.startsWith("Nested")) nestRouter(file, call, at);
}

function holdsPatterns(file: FileView, range: TextRange): boolean {
  return /(?<![\w.])(?:path|re_path|url)\(|urls\b|patterns\b/.test(file.text(range));
}

/** Reads an expression that stands for patterns: one of them, a list, a sum of lists, or a name for any of these. */
function addPatterns(file: FileView, range: TextRange, on: Place, depth = 0): void {
  const value = unwrapped(file, range);
  const call = file.callAt(value);
  if (call && PATTERN.test(calleeIn(file, call, /^django\b/) ?? "")) return void addPattern(file, call, on, depth);
  const isWrapper = call && /patterns$/.test(call.name) && call.args.length > 0;
  const parts = isWrapper
    ? argumentsOf(file, call.args).positional
    : SEQUENCE.test(typeOf(value))
      ? childRanges(value)
      : undefined;
  if (!parts) file.mark({ type: "mount", parent: on, child: placeOf(file, value), line: file.lineAt(value.start) });
  else if (depth < MAX_NESTING) for (const part of parts) addPatterns(file, part, on, depth + 1);
}

function addPattern(file: FileView, call: CallView, on: Place, depth: number): void {
  const { positional, get } = argumentsOf(file, call.args);
  const path = pathOf(file, positional[0] ?? get("route", "regex")).replace(/^\^|\$$/g, "");
  const view = positional[1] ?? get("view");
  if (!view) return;
  const { start, end } = linesOf(file, call);
  const inner = file.callAt(view);
  const included = inner?.name === "include" ? inner.args[0] : file.memberAt(view)?.name === "urls" ? view : undefined;
  if (!included) {
    const own = literalOf(file, get("name"));
    const name = own && namespaceOf(file).prefix + own;
    for (const each of endpointsOf(file, view, labelOf(call, path)))
      file.mark({ ...ROUTE, on, path, name, start, end, ...each });
    return;
  }
  // A tuple holds the patterns and the application's name.
  const patterns = typeOf(included) === "tuple" ? (childRanges(included)[0] as TextRange) : included;
  const module = literalOf(file, patterns);
  const child = module === undefined ? { site: call.start } : { of: file.module(module) };
  file.mark({ type: "mount", framework, parent: on, child, prefix: path, line: start });
  if (module === undefined) addPatterns(file, patterns, child, depth + 1);
}

function endpointsOf(
  file: FileView,
  view: TextRange,
  label: string,
): Pick<RouteMark, "method" | "handler" | "actions" | "middleware">[] {
  const middleware: Target[] = [];
  let inner = view;
  for (let call = file.callAt(inner); call?.args[0] && call.name !== "as_view"; call = file.callAt(inner)) {
    middleware.push({ of: file.calleeOf(file.callAt(call.callee) ?? call) });
    inner = call.args[0];
  }
  const made = file.callAt(givenValue(file, inner));
  const owner = made?.name === "as_view" ? made.receiver : undefined;
  const handler = targetOf(file, owner ?? inner, label);
  const { entries } = recordOf(file, owner && made?.args[0]);
  if (!owner || entries.length === 0) return [{ method: ANY_METHOD, handler, actions: VERB_ACTIONS, middleware }];
  return entries.map(({ key, value }) => {
    const of = file.member(file.expressionAt(owner), literalOf(file, value) ?? "");
    return { method: key.toUpperCase(), handler: { of, or: handler }, middleware };
  });
}

function addViewSet(file: FileView, call: CallView, router: TextRange): void {
  const { positional, get } = argumentsOf(file, call.args);
  const [prefix, viewSet] = [positional[0] ?? get("prefix"), positional[1] ?? get("viewset")];
  if (!prefix || !viewSet) return;
  const made = file.callAt(givenValue(file, router));
  const slash = argumentsOf(file, made?.args ?? []).get("trailing_slash");
  const path = pathOf(file, prefix);
  file.mark({
    ...ROUTE,
    on: placeOf(file, router),
    method: ANY_METHOD,
    path,
    handler: targetOf(file, viewSet, labelOf(call, path)),
    actions: VIEWSET_ACTIONS,
    actionSuffix: slash && file.text(slash) === "False" ? "" : "/",
    ...linesOf(file, call),
  });
}

/** A router of drf-nested-routers, whose routes lie below one item of its parent's resource. */
function nestRouter(file: FileView, call: CallView, at: Place): void {
  const { positional, get } = argumentsOf(file, call.args);
  const isTwiceNested = positional[0] && file.callAt(givenValue(file, positional[0]))?.name.startsWith("Nested");
  const own = `${pathOf(file, positional[1])}/<${literalOf(file, get("lookup")) ?? "nested_1"}_pk>/`;
  file.mark({ type: "router", framework, at, prefix: isTwiceNested ? `${COMPUTED}/${own}` : own });
}

/** A router's `urls` are the router, and a call's are what its function returns. */
function placeOf(file: FileView, range: TextRange): Place {
  const member = file.memberAt(range);
  if (member?.name === "urls" && member.object) {
    const isLocal = file.originOf(member.object)?.kind === "symbol" || file.symbolAround(range.start).function;
    return isLocal
      ? placeOf(file, member.object)
      : { of: file.expressionAt(range), or: file.expressionAt(member.object) };
  }
  const call = file.callAt(range);
  const origin = file.originOf(range);
  if (origin?.kind === "symbol") return { symbol: origin.symbol.index };
  const around = file.symbolAround(range.start);
  const of = call
    ? file.calleeOf(call)
    : around.function && typeOf(range) === "identifier"
      ? UNKNOWN
      : file.expressionAt(range);
  return of === UNKNOWN ? { key: `django ${file.path} ${around.index} ${file.text(range).slice(0, 80)}` } : { of };
}
