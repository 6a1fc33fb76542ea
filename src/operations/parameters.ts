// Typed parameters, and the one validation that the CLI and the MCP server share.

import { UsageError } from "../model/errors.ts";
import { isTable } from "../text/tables.ts";
import { quote } from "./messages.ts";

export type Parameters = Readonly<Record<string, Parameter>>;

export type Parameter = Common &
  (
    | {
        readonly type: "string";
        readonly maxBytes?: number;
        readonly default?: string;
        /** Whether a list of texts stands for them with spaces between, since models send words either way. */
        readonly takesList?: boolean;
      }
    | {
        readonly type: "integer";
        readonly min: number;
        readonly max: number;
        readonly default?: number;
        /** The default when another parameter is given and is not blank. */
        readonly defaultWith?: readonly [parameter: string, value: number];
      }
    | { readonly type: "boolean"; readonly default?: boolean }
    | { readonly type: "choice"; readonly choices: readonly string[]; readonly default?: string }
    | { readonly type: "strings" }
    /** Only a tool takes one. */
    | { readonly type: "object" }
  );

interface Common {
  /** Shown by `--help`. */
  readonly description: string;
  /** Shown in the MCP schema, where every word costs tokens: give one only if the name is not enough. */
  readonly hint?: string;
  /** A required parameter is positional on the command line. */
  readonly required?: boolean;
  /** Makes an optional parameter positional too. */
  readonly positional?: boolean;
  /** A flag whose value may also stand alone. */
  readonly bare?: boolean;
  /** The flag, without dashes, where it is not the name in kebab-case. */
  readonly flag?: string;
  /** Kept from MCP, whose tools write nowhere that a model chooses. */
  readonly commandOnly?: boolean;
}

/** The validated values of some parameters. Only one that is optional and has no default can be undefined. */
export type Values<Declared extends Parameters> = {
  readonly [Name in keyof Declared]:
    | ValueOf<Declared[Name]>
    | (Declared[Name] extends { required: true } | { default: unknown } ? never : undefined);
};

type ValueOf<Declared> = Declared extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Declared extends { type: infer Type extends keyof ValueTypes }
    ? ValueTypes[Type]
    : never;

interface ValueTypes {
  string: string;
  integer: number;
  boolean: boolean;
  strings: readonly string[];
  object: Readonly<Record<string, unknown>>;
}

/**
 * Checks `input`, whose keys are in camelCase or snake_case, and fills in defaults. Numbers and booleans may be
 * written as text, as shells and some models send them. `spell` gives a parameter's name as the user knows it.
 */
export function validate<Declared extends Parameters>(
  parameters: Declared,
  input: Readonly<Record<string, unknown>>,
  spell: (name: string) => string = (name) => name,
): Values<Declared> {
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(input)) {
    const name = key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (!Object.hasOwn(parameters, name)) {
      throw new UsageError(`unknown parameter ${quote(key)}; expected ${Object.keys(parameters).join(", ")}`);
    }
    if (value !== null && value !== undefined) given.set(name, value);
  }
  const values = Object.entries(parameters).map(([name, parameter]) => {
    if (given.has(name)) return [name, check(parameter, given.get(name), spell(name))];
    if (parameter.required) throw new UsageError(`${spell(name)} is required`);
    const [other = "", raised] = (parameter.type === "integer" && parameter.defaultWith) || [];
    if (String(given.get(other) ?? "").trim() !== "") return [name, raised];
    return [name, "default" in parameter ? parameter.default : undefined];
  });
  return Object.fromEntries(values) as Values<Declared>;
}

function check(parameter: Parameter, value: unknown, label: string): unknown {
  const expected = (what: string): UsageError => new UsageError(`${label} must be ${what}, not ${quote(value)}`);
  switch (parameter.type) {
    case "string": {
      if (parameter.takesList && Array.isArray(value) && value.every((each) => typeof each === "string"))
        return check(parameter, value.join(" "), label);
      if (typeof value !== "string") throw expected("text");
      if (parameter.required && value.trim() === "") throw new UsageError(`${label} is empty`);
      const bytes = Buffer.byteLength(value);
      if (bytes <= (parameter.maxBytes ?? bytes)) return value;
      throw new UsageError(`${label} has ${bytes} bytes; the limit is ${parameter.maxBytes}`);
    }
    case "integer": {
      const { min, max } = parameter;
      const number = typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
      if (typeof number === "number" && Number.isInteger(number) && number >= min && number <= max) return number;
      throw expected(`a whole number from ${min} to ${max}`);
    }
    case "boolean":
      if (value === true || value === "true") return true;
      if (value === false || value === "false") return false;
      throw expected("true or false");
    case "choice":
      if (typeof value === "string" && parameter.choices.includes(value)) return value;
      throw expected(`one of ${parameter.choices.join(", ")}`);
    case "object":
      if (isTable(value)) return value;
      throw expected("an object");
    case "strings": {
      const list: unknown[] = [value].flat();
      if (list.every((item) => typeof item === "string")) return list;
      throw expected("a list of texts");
    }
  }
}
