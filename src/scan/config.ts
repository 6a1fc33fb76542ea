// Reads a project's `spectra.json`. It comes with the repository, so it holds only patterns and names: nothing runs.

import { Failure } from "../model/errors.ts";
import { decodeText } from "../text/decode.ts";
import { isTable } from "../text/tables.ts";
import { Patterns } from "./patterns.ts";
import { readScannedFile } from "./read.ts";

export const CONFIG_FILE = "spectra.json";

export interface ProjectConfig {
  /** Indexed although Git ignores it. */
  readonly include: Patterns;
  /** Never indexed, whatever else says so. */
  readonly exclude: Patterns;
  /** Language ids by the ending of a file's name, longest ending first. */
  readonly extensions: readonly (readonly [ending: string, language: string])[];
}

const MAX_ENTRIES = 500;
const MAX_PATTERN_LENGTH = 500;
/** Each `{a,b}` and each `**` multiplies the work of a match. */
const MAX_BRANCHES = 4;
const MAX_QUOTED_LENGTH = 60;
const KEYS = ["include", "exclude", "extensions"];

export function readConfig(root: string): ProjectConfig {
  const config = parse(root);
  if (!isTable(config)) throw invalid("expected an object");
  const unknown = Object.keys(config).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) throw invalid(`unknown key ${quoted(unknown)}; expected ${KEYS.join(", ")}`);
  return {
    include: new Patterns(patternsOf("include", config.include ?? [])),
    exclude: new Patterns(patternsOf("exclude", config.exclude ?? [])),
    extensions: extensionsOf(config.extensions ?? {}),
  };
}

function parse(root: string): unknown {
  let text: string;
  try {
    text = decodeText(readScannedFile(root, CONFIG_FILE));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return {};
    throw invalid(code === "ELOOP" ? "a symbolic link is not followed" : `not a readable file (${code})`);
  }
  try {
    return text.trim() === "" ? {} : Bun.JSONC.parse(text);
  } catch {
    throw invalid("not valid JSON");
  }
}

function patternsOf(key: string, value: unknown): string[] {
  if (!Array.isArray(value) || value.length > MAX_ENTRIES || value.some((each) => typeof each !== "string"))
    throw invalid(`${key} must be a list of at most ${MAX_ENTRIES} patterns`);
  for (const pattern of value as string[]) {
    const shown = `${quoted(pattern)} in ${key}`;
    if (/^\.?\/?$|^!|(^|\/)\.\.(\/|$)/.test(pattern))
      throw invalid(`${shown} must name something inside the project, without "!" or ".."`);
    if (pattern.length > MAX_PATTERN_LENGTH || pattern.split(/\{|\*\*/).length > MAX_BRANCHES + 1)
      throw invalid(`${shown} is too complex`);
  }
  return value;
}

function extensionsOf(value: unknown): [string, string][] {
  const entries = isTable(value) ? Object.entries(value) : undefined;
  if (!entries || entries.length > MAX_ENTRIES || entries.some(([, language]) => typeof language !== "string"))
    throw invalid('extensions must give a language for each ending, as in {".inc": "LANGUAGE"}');
  const odd = entries.find(([ending]) => !/^\.[^/]+$/.test(ending));
  if (odd) throw invalid(`${quoted(odd[0])} in extensions must be an ending such as ".inc"`);
  return (entries as [string, string][]).sort(([a], [b]) => b.length - a.length);
}

/** A part of the file, as it stands in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH));
}

function invalid(problem: string): Failure {
  return new Failure(`${CONFIG_FILE}: ${problem}`);
}
