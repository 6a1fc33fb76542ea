// Reads a file of settings in JSON with comments and trailing commas.

import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { Failure } from "../model/errors.ts";

export const JSONC_OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** Undefined for a text without a value. `name` starts the message about a malformed one. */
export function parseJsonc(text: string, name?: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, JSONC_OPTIONS);
  const [first] = errors;
  if (first === undefined) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  throw new Failure(`${name ? `${name} ` : ""}is not valid JSON (line ${line}: ${problem.toLowerCase()})`);
}
