// The ledger's hooks, among those of other tools. Spectra's are known by their command.

import { Failure } from "../../model/errors.ts";
import { isTable } from "../../text/tables.ts";
import { type KeyPath, valueAt } from "../formats/format.ts";
import { jsonFormat } from "../formats/json.ts";
import { HOOK_DECLARATIONS, type HookHost } from "../hooks/declarations.ts";
import { isSameProgram, shellCommand, shellWords, startsSpectra } from "../program.ts";
import type { ConfigPart, ProgramCommand } from "./part.ts";

interface Found {
  readonly event: string;
  readonly matcher: unknown;
  /** Of the object that holds the command. */
  readonly path: KeyPath;
  /** What to remove: the whole group, unless it has other hooks. */
  readonly extent: KeyPath;
  readonly start: readonly string[];
}

export function hooksPart(host: HookHost, { program, platform }: ProgramCommand): ConfigPart {
  const { args, shape, timeout, events } = HOOK_DECLARATIONS[host];
  const words = [...program, ...args];
  // On Windows, Claude Code may pick either of two shells; given `args`, it uses none.
  const command =
    host === "claude" && platform === "win32"
      ? { command: words[0], args: words.slice(1) }
      : { command: shellCommand(words, platform) };
  const find = (text: string): Found[] => findHooks(text, args, program);
  const keys = (list: readonly { event: string; matcher?: unknown }[]): string[] =>
    list.map(({ event, matcher }) => `${event} ${matcher ?? ""}`).sort();
  const isComplete = (found: readonly Found[]): boolean => Bun.deepEquals(keys(found), keys(events));
  const moved = (found: readonly Found[]): Found[] => found.filter(({ start }) => !isSameProgram(start, program));

  const strip = (text: string): string => {
    const last = find(text).at(-1);
    return last ? strip(jsonFormat.remove(text, last.extent)) : text;
  };
  const append = (text: string, { event, matcher }: (typeof events)[number]): string => {
    const list = valueAt(jsonFormat.parse(text), ["hooks", event]) ?? [];
    if (!Array.isArray(list)) throw new Failure(`has a "hooks.${event}" that is not a list`);
    const hook = { ...command, timeout };
    const item = shape === "flat" ? { ...hook, matcher } : { matcher, hooks: [{ type: "command", ...hook }] };
    return jsonFormat.set(text, ["hooks", event, list.length], item);
  };

  return {
    state(text) {
      const found = find(text);
      if (found.length === 0) return "missing";
      return isComplete(found) && moved(found).length === 0 ? "current" : "stale";
    },
    add(text) {
      const found = find(text);
      if (isComplete(found)) {
        const edits = moved(found).flatMap(({ path }) => Object.entries(command).map((field) => ({ path, field })));
        return edits.reduce(
          (edited, { path, field: [key, value] }) => jsonFormat.set(edited, [...path, key], value),
          text,
        );
      }
      const rest = strip(text);
      const lacksVersion = shape === "flat" && valueAt(jsonFormat.parse(rest), ["version"]) === undefined;
      return events.reduce(append, lacksVersion ? jsonFormat.set(rest, ["version"], 1) : rest);
    },
    remove(text) {
      const rest = strip(text);
      const isBare = rest !== text && shape === "flat" && Bun.deepEquals(jsonFormat.parse(rest), { version: 1 });
      return isBare ? jsonFormat.remove(rest, ["version"]) : rest;
    },
  };
}

function findHooks(text: string, args: readonly string[], program: readonly string[]): Found[] {
  const data = jsonFormat.parse(text);
  if (data !== undefined && !isTable(data)) throw new Failure("does not hold a table of settings");
  const table = data?.hooks ?? {};
  if (!isTable(table)) throw new Failure('has a "hooks" that is not a table');
  return Object.entries(table).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item, index) => {
      const itemPath = ["hooks", event, index];
      const isGroup = Array.isArray(item?.hooks);
      const hooks: unknown[] = isGroup ? item.hooks : [item];
      return hooks.flatMap((hook, at) => {
        const words = wordsOf(hook);
        const start = words.slice(0, -args.length);
        if (!Bun.deepEquals(words.slice(-args.length), args) || !startsSpectra(start, program)) return [];
        const path = isGroup ? [...itemPath, "hooks", at] : itemPath;
        return [{ event, matcher: item.matcher, path, extent: hooks.length > 1 ? path : itemPath, start }];
      });
    }),
  );
}

function wordsOf(hook: unknown): string[] {
  if (!isTable(hook) || typeof hook.command !== "string") return [];
  return Array.isArray(hook.args) ? [hook.command, ...hook.args.map(String)] : shellWords(hook.command);
}
