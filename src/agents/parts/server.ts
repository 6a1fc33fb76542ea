// The MCP server's entry. An update changes only the program's path, so what the user added to the entry stays.

import { Failure } from "../../model/errors.ts";
import { isTable } from "../../text/tables.ts";
import { type Format, valueAt } from "../formats/format.ts";
import type { EntryShape } from "../host.ts";
import { isSameProgram, startsSpectra } from "../program.ts";
import type { Launch, Part, PartState } from "./part.ts";

const NAME = "spectra";

export function serverPart(format: Format, shape: EntryShape, { program }: Launch): Part {
  const { table = "mcpServers", fields, extraArgs = [] } = shape;
  const path = [table, NAME];
  const commandFields = (words: readonly string[]): Record<string, unknown> =>
    shape.commandIsList ? { command: words } : { command: words[0], args: words.slice(1) };

  const inspect = (text: string): { state: PartState; entry?: Record<string, unknown>; args: readonly string[] } => {
    const data = format.parse(text);
    if (data !== undefined && !isTable(data)) throw new Failure("does not hold a table of settings");
    if (!isTable(data?.[table] ?? {})) throw new Failure(`has a "${table}" that is not a table`);
    const entry = valueAt(data, path);
    if (entry === undefined) return { state: "missing", args: ["serve", "--mcp", ...extraArgs] };
    if (!isTable(entry)) return { state: "foreign", args: [] };
    const words = [entry.command, entry.args ?? []].flat().map(String);
    const [start, args] = [words.slice(0, words.indexOf("serve")), words.slice(words.indexOf("serve"))];
    if (args[0] !== "serve" || !args.includes("--mcp") || !startsSpectra(start, program))
      return { state: "foreign", args };
    if (!isSameProgram(start, program)) return { state: "stale", entry, args };
    return { state: entry.enabled === false || entry.disabled === true ? "disabled" : "current", entry, args };
  };

  /** Anchors, repeated keys and the like can give an edit a meaning of its own, so the result is read back. */
  const checked = (before: string, after: string, expected: readonly PartState[]): string => {
    const others = (text: string): unknown => {
      const { [table]: servers, ...settings } = (format.parse(text) ?? {}) as Record<string, object>;
      return [settings, { ...servers, [NAME]: null }];
    };
    try {
      if (expected.includes(inspect(after).state) && Bun.deepEquals(others(before), others(after))) return after;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
    throw new Failure(`writes "${table}" in a way that cannot be edited safely`);
  };

  return {
    state: (text) => inspect(text).state,
    add(text) {
      const { state, entry, args } = inspect(text);
      if (state === "foreign") throw foreignEntry();
      if (state !== "missing" && state !== "stale") return text;
      const wanted = commandFields([...program, ...args]);
      const result = entry
        ? Object.entries(wanted)
            .filter(([key, value]) => !Bun.deepEquals(entry[key], value))
            .reduce((edited, [key, value]) => format.set(edited, [...path, key], value), text)
        : format.set(text, path, { ...(fields?.type ? { type: fields.type } : {}), ...wanted, ...fields });
      return checked(text, result, ["current", "disabled"]);
    },
    remove(text) {
      const { state } = inspect(text);
      if (state === "foreign") throw foreignEntry();
      return state === "missing" ? text : checked(text, format.remove(text, path), ["missing"]);
    },
  };
}

function foreignEntry(): Failure {
  return new Failure(`has a foreign server named "${NAME}", which starts another program`);
}
