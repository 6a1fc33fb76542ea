// Turns a command line into validated values. Text stays text: a query such as `404` or `1e3` is never converted.

import { parseArgs } from "node:util";
import { UsageError } from "../model/errors.ts";
import { quote } from "../operations/messages.ts";
import { type Parameter, type Parameters, type Values, validate } from "../operations/parameters.ts";

export function parseArguments(
  command: string,
  parameters: Parameters,
  args: readonly string[],
): Values<Parameters> | "help" {
  const declared = Object.entries(parameters);
  const spellings = new Map(declared.map(([name, parameter]) => [name, spelling(name, parameter)]));
  const flags = new Map(declared.map(([name, parameter]) => [spelling(name, parameter), { name, ...parameter }]));
  const positionals = declared
    .filter(([, parameter]) => isPositional(parameter) || parameter.bare)
    .map(([name]) => name);
  const withValue = [...flags].filter(([flag, { type }]) => flag.startsWith("--") && type !== "boolean");
  const options = Object.fromEntries(withValue.map(([flag]) => [flag.slice(2), { type: "string" } as const]));
  const { tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  if (tokens.some((token) => token.kind === "option" && /^(--help|-h)$/.test(args[token.index] ?? ""))) return "help";

  const input: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind === "positional") {
      const name = positionals.shift();
      if (name === undefined) throw new UsageError(`unexpected argument ${quote(token.value)}; quote text with spaces`);
      input[name] = token.value;
    } else if (token.kind === "option") {
      const flag = flags.get(token.rawName);
      const negated = flags.get(token.rawName.replace(/^--no-/, "--"));
      if (flag === undefined) {
        if (negated?.type !== "boolean" || token.value !== undefined) {
          throw new UsageError(`unknown flag ${quote(args[token.index])}; see "spectra ${command} --help"`);
        }
        input[negated.name] = false;
      } else if (flag.type === "boolean") input[flag.name] = token.value ?? true;
      else if (token.value === undefined || (!token.inlineValue && token.value.startsWith("--"))) {
        throw new UsageError(`${token.rawName} needs a value`);
      } else input[flag.name] = flag.type === "strings" ? [input[flag.name] ?? [], token.value].flat() : token.value;
    }
  }
  return validate(parameters, input, (name) => spellings.get(name) ?? name);
}

export function isPositional(parameter: Parameter): boolean {
  return parameter.required === true || parameter.positional === true;
}

/** `QUERY` for a positional parameter, `--token-budget` for any other. */
export function spelling(name: string, parameter: Parameter): string {
  const words = parameter.flag ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return isPositional(parameter) ? words.toUpperCase() : `--${words}`;
}
