// Finds the handler or middleware that an argument stands for, and says where a name is imported from.

import { type ExpressionId, UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED, CONSTANT, type Target } from "../../model/marks.ts";
import { givenValue, isRecord, isString, itemsOf } from "./literals.ts";
import { unwrapped } from "./nodes.ts";

/** Bounds wrappers around wrappers. */
const MAX_WRAPPERS = 8;
const HANDLER_NAME = /handl|view|controller|action|middleware|mux|router|^(?:h|fn|next)$/i;
const MAKES_SETTINGS = /^(?!handle|update|set|save|show|list).*(?:config|options)$/i;

/**
 * A lambda becomes a symbol named `label`. A call stands for the function that it wraps, as `catchErrors(list)` does,
 * and otherwise for its callee, as `requireRole("admin")` does.
 */
export function targetOf(file: FileView, range: TextRange | undefined, label: string, depth = 0): Target | undefined {
  if (!range || depth > MAX_WRAPPERS) return undefined;
  const value = unwrapped(file, range);
  if (file.functionAt(value)) return { symbol: file.define(value, label) };
  const origin = file.originOf(value);
  const given = origin?.kind === "local" ? origin.value : undefined;
  // In `requireUser(db)`, the function that made `db` serves no request.
  const mayServe = depth === 0 || HANDLER_NAME.test(file.text(value));
  if (given && (file.functionAt(given) || (mayServe && file.callAt(given))))
    return targetOf(file, given, file.text(value), depth + 1);
  const call = file.callAt(value);
  if (!call) {
    const of = file.expressionAt(value);
    return of === UNKNOWN ? undefined : { of };
  }
  if (depth > 0 && MAKES_SETTINGS.test(call.name)) return undefined;
  if (call.name === "bind" && call.receiver) return targetOf(file, call.receiver, label, depth + 1);
  const callee = { of: file.calleeOf(call) };
  const wrapped = call.isNew
    ? undefined
    : targetOf(
        file,
        call.args.findLast((each) => !isRecord(file, each) && !isString(file, each)),
        label,
        depth + 1,
      );
  return !wrapped ? callee : "symbol" in wrapped ? wrapped : withFallback(wrapped, callee);
}

/** Of several arguments, each of which may be a list. */
export function targetsOf(file: FileView, ranges: readonly (TextRange | undefined)[], label: string): Target[] {
  return ranges.flatMap((range) => itemsOf(file, range)).flatMap((item) => targetOf(file, item, label) ?? []);
}

/** What makes a value, if it is the result of a call, and otherwise the value. */
export function calleeOrValue(file: FileView, range: TextRange): ExpressionId {
  const call = file.callAt(givenValue(file, range));
  return call ? file.calleeOf(call) : file.expressionAt(range);
}

export function inPhase(phase: number, targets: readonly Target[]): Target[] {
  return targets.map((target) => ({ ...target, phase }));
}

/** The name of a lambda that is passed to a call, as `get("/users")`: true of it whether or not it is a handler. */
export function labelOf(call: Pick<CallView, "name">, path = ""): string {
  return path ? `${call.name}("${path.replace(CONSTANT, COMPUTED)}")` : `${call.name}()`;
}

/** The names below a module, joined by dots and without `default`; nothing when they come from elsewhere. */
export function nameIn(names: readonly string[], module: RegExp): string | undefined {
  const [first = "", ...rest] = names;
  return module.test(first) ? rest.filter((name) => name !== "default").join(".") : undefined;
}

export function calleeIn(file: FileView, call: CallView, module: RegExp): string | undefined {
  return nameIn(file.importOf(file.calleeOf(call)), module);
}

export function withFallback(target: Target, last: Target): Target {
  return "symbol" in target ? target : { of: target.of, or: target.or ? withFallback(target.or, last) : last };
}
