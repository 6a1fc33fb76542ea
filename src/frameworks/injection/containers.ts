// What a container gives for a class is an instance of it: Angular's `inject`, Laravel's `app` and facades, and their kin.

import { type ExpressionId, UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { literalOf } from "../shared/literals.ts";
import { importedNames, supertypesOf } from "../shared/native.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const containers: Framework = {
  id: "containers",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) =>
    /\binject[(<]|(?:[iI]njector|[cC]ontainer|[mM]odule(?:Ref)?|app)\.(?:get|resolve)[(<]/.test(text),
  bind(file) {
    for (const call of file.callsNamed((name) => ASKS.test(name))) {
      const [token] = call.args;
      if (!token || !/^[A-Z]\w*[a-z]\w*$/.test(file.text(token)) || !asksContainer(file, call)) continue;
      const type = call.typeArguments[0];
      file.adapt(call, (own) =>
        file.first([own, file.instance(type ? file.expressionAt(type, "type") : file.expressionAt(token))]),
      );
    }
  },
};

export const laravelContainer: Framework = {
  id: "laravel-container",
  languages: ["php"],
  mayApply: (_, text) =>
    /\b(?:app|resolve)\(['"\w\\]|(?:app|app\(\)|[cC]ontainer(?:\(\))?|App)(?:->|::)(?:make|get|bind|singleton|scoped|instance)|getFacadeAccessor/.test(
      text,
    ),
  bind(file) {
    for (const call of file.callsNamed((name) => /^(?:app|resolve|make|makeWith|get)$/.test(name))) {
      const [key] = call.args;
      const resolves = call.receiver
        ? /^(?:make|makeWith|get)$/.test(call.name) && isOnContainer(file, call)
        : /^(?:app|resolve)$/.test(call.name);
      if (key && resolves) file.adapt(call, (own) => file.first([serviceOf(file, key), own]));
    }
    for (const { name, parent, function: accessor } of file.symbols) {
      const [key, other] = name === "getFacadeAccessor" ? (accessor?.results ?? []) : [];
      if (key && !other && parent && supertypesOf(file, parent).length > 0) file.inherit(parent, serviceOf(file, key));
    }
  },
  read(file) {
    for (const call of file.callsNamed((name) => /^(?:bind|singleton|scoped|instance)(?:If)?$/.test(name))) {
      const [key, given] = isOnContainer(file, call) ? call.args : [];
      const name = literalOf(file, key);
      if (!name || !given) continue;
      const made = file.functionAt(unwrapped(file, given))?.results[0] ?? given;
      const of = isClassName(file, made) ? serviceOf(file, made) : file.expressionAt(made);
      file.mark({ type: "supply", channel: SERVICES, name, value: { of } });
    }
  },
};

const ASKS = /^(?:inject|get|resolve)$/;
const SERVICES = "laravel services";

function asksContainer(file: FileView, { name, receiver, callee }: CallView): boolean {
  if (!receiver) return name === "inject" && importedNames(file, callee)[0] === "@angular/core";
  return /(?:injector|container|module(?:Ref)?|TestBed|\bapp)$/i.test(file.text(receiver));
}

function isOnContainer(file: FileView, { receiver }: CallView): boolean {
  return receiver !== undefined && /(?:\bapp|container)(?:\(\))?$/i.test(file.text(receiver));
}

function isClassName(file: FileView, { start, end }: TextRange): boolean {
  return /^[\w\\]+::class\b/.test(file.text({ start, end: end + "::class".length }));
}

/** By its class, or by the name to which a provider binds it. */
function serviceOf(file: FileView, key: TextRange): ExpressionId {
  if (isClassName(file, key)) return file.instance(file.expressionAt(unwrapped(file, key), "type"));
  const name = literalOf(file, key);
  return name ? file.member(file.supplied(SERVICES), name) : UNKNOWN;
}
