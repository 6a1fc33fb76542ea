// Reads typed fields from JSON that someone else wrote. A message names the field and never repeats its value.

import { Failure } from "../model/errors.ts";
import { isTable } from "../text/tables.ts";

export class Fields {
  private readonly values: Readonly<Record<string, unknown>>;

  constructor(
    input: unknown,
    label: string,
    private readonly prefix = "",
  ) {
    if (!isTable(input)) throw new Failure(`${label} must be an object`);
    this.values = input;
  }

  raw(key: string): unknown {
    return this.values[key];
  }

  has(key: string): boolean {
    return this.values[key] !== undefined && this.values[key] !== null;
  }

  object(key: string): Fields {
    return new Fields(this.values[key], this.prefix + key, `${this.prefix}${key}.`);
  }

  text(key: string): string {
    return this.checked(key, "text", (value) => typeof value === "string");
  }

  name(key: string): string {
    return this.checked(key, "text that is not empty", (value) => typeof value === "string" && value.trim() !== "");
  }

  texts(key: string): string[] {
    const areTexts = (value: unknown): boolean =>
      Array.isArray(value) && value.every((item) => typeof item === "string");
    return this.checked(key, "a list of texts", areTexts);
  }

  boolean(key: string): boolean {
    return this.checked(key, "true or false", (value) => typeof value === "boolean");
  }

  integer(key: string): number {
    return this.checked(key, "a whole number", Number.isSafeInteger);
  }

  choice<const Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    return this.checked(key, `one of ${choices.join(", ")}`, (value) => choices.includes(value as Choice));
  }

  private checked<Value>(key: string, expected: string, isValid: (value: unknown) => boolean): Value {
    if (isValid(this.values[key])) return this.values[key] as Value;
    throw new Failure(`${this.prefix}${key} must be ${expected}`);
  }
}
