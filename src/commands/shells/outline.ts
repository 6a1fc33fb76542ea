// What a shell can offer for each command, as plain data derived from the declarations.

import type { Parameter } from "../../operations/parameters.ts";
import { isPositional, spelling } from "../arguments.ts";
import type { Command } from "../command.ts";

/** The words that fit, or the kind of path. Free text is an empty list. */
export type Candidates = readonly string[] | "folders" | "files";

export interface CompletedFlag {
  readonly name: string;
  readonly description: string;
  /** Absent if the flag takes no value. */
  readonly value?: Candidates;
}

export interface CommandOutline {
  readonly name: string;
  readonly summary: string;
  readonly flags: readonly CompletedFlag[];
  readonly positionals: readonly Candidates[];
}

const HELP_FLAG: CompletedFlag = { name: "--help", description: "Show the help" };
export const TOP_FLAGS: readonly CompletedFlag[] = [HELP_FLAG, { name: "--version", description: "Show the version" }];

export function outlineCommands(commands: ReadonlyMap<string, () => Promise<Command>>): Promise<CommandOutline[]> {
  return Promise.all(
    [...commands].map(async ([name, load]) => {
      const { summary, parameters } = await load();
      const declared = Object.entries(parameters);
      const flags = declared.flatMap(([key, parameter]) => (isPositional(parameter) ? [] : flagsOf(key, parameter)));
      const positionals = declared
        .filter(([, parameter]) => isPositional(parameter) || parameter.bare)
        .map(([key, parameter]) => candidatesOf(key, parameter));
      return { name, summary, flags: [...flags, HELP_FLAG], positionals };
    }),
  );
}

function flagsOf(key: string, parameter: Parameter): CompletedFlag[] {
  const flag = { name: spelling(key, parameter), description: parameter.description };
  if (parameter.type !== "boolean") return [{ ...flag, value: candidatesOf(key, parameter) }];
  const negated = { name: flag.name.replace("--", "--no-"), description: `The opposite of ${flag.name}` };
  return parameter.default ? [flag, negated] : [flag];
}

function candidatesOf(key: string, parameter: Parameter): Candidates {
  if (parameter.type === "choice") return parameter.choices;
  if (parameter.type === "integer") return [];
  if (/^(projectPath|folder)$/.test(key)) return "folders";
  return /(file|path)s?$|^out/i.test(key) ? "files" : [];
}
