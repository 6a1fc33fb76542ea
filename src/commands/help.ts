// Help texts, derived from the commands' declarations.

import type { Parameter } from "../operations/parameters.ts";
import { columns } from "../render/report.ts";
import { isPositional, spelling } from "./arguments.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./registry.ts";

export async function overview(): Promise<string> {
  const rows = await Promise.all([...COMMANDS].map(async ([name, load]) => [name, (await load()).summary] as const));
  return [
    "Spectra answers a question about a repository with exact anchors and the relations between them.",
    "Usage: spectra COMMAND [OPTIONS]",
    columns(rows),
    columns([
      ["-h, --help", "Show this, or after a command its options"],
      ["-V, --version", "Show the version"],
    ]),
    'Example: spectra context "how does a request reach the database" --path ../shop',
  ].join("\n\n");
}

export function usage(name: string, command: Command): string {
  return [command.summary, `Usage: ${synopsis(name, command)}`, columns(options(command))].join("\n\n");
}

export function synopsis(name: string, { parameters }: Command): string {
  const positionals = Object.entries(parameters)
    .filter(([, parameter]) => isPositional(parameter) || parameter.bare)
    .map(([key, parameter]) => {
      const word = spelling(key, { ...parameter, positional: true });
      return parameter.required ? word : `[${word}]`;
    });
  return ["spectra", name, "[OPTIONS]", ...(positionals.length > 0 ? ["[--]", ...positionals] : [])].join(" ");
}

/** Each parameter as it is written, with its explanation, in the order of the declaration. */
export function options({ parameters }: Command): [written: string, explanation: string][] {
  return Object.entries(parameters).map(([key, parameter]) => [
    spelling(key, parameter) + placeholder(key, parameter),
    explain(key, parameter),
  ]);
}

function placeholder(name: string, parameter: Parameter): string {
  if (isPositional(parameter) || parameter.type === "boolean") return "";
  if (parameter.type === "integer") return ` ${parameter.min}..${parameter.max}`;
  return ` ${spelling(name, { ...parameter, positional: true })}`;
}

function explain(name: string, parameter: Parameter): string {
  const choices = parameter.type === "choice" ? `: ${parameter.choices.join(", ")}` : "";
  if (parameter.type === "boolean" && parameter.default) {
    return `${parameter.description} (on unless ${spelling(name, parameter).replace("--", "--no-")})`;
  }
  const fallback = "default" in parameter && parameter.default !== false ? ` (default: ${parameter.default})` : "";
  return parameter.description + choices + fallback + (parameter.type === "strings" ? " (may be repeated)" : "");
}
