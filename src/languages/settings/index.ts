// Files of environment variables, and .NET's appsettings: keys are symbols, and values are withheld.

import type { Language, TokenMatch } from "../../model/language.ts";
import { fileNameOf } from "../../text/paths.ts";
import { settingValues } from "../../text/secrets/settings-files.ts";
import { jsonKeys } from "../shared/json-keys.ts";
import { after, groupRange } from "../shared/text.ts";

export const dotenv: Language = {
  id: "dotenv",
  title: "Environment files",
  extensions: [".env"],
  takes: (path) => path.includes("env") && ENV_FILE.test(fileNameOf(path)) && !OTHER_FORMAT.test(path),
  reader: { tokenize: readVariables },
  syntax: {},
  lookup: { family: "configuration" },
  withholdsValues: true,
};

export const appsettings: Language = {
  id: "appsettings",
  title: ".NET appsettings",
  extensions: [],
  fileNames: ["appsettings.json"],
  takes: (path) => path.endsWith(".json") && /^appsettings\./i.test(fileNameOf(path)),
  reader: { tokenize: readSections },
  syntax: {},
  lookup: { family: "configuration" },
  withholdsValues: true,
};

const MAX_KEYS = 1000;
const ENV_FILE = /^\.env[._-]|(?:^|\.)env\.(?:example|sample|dist|template)$/;
const OTHER_FORMAT = /\.(?:[cm]?[jt]s|php|py|rb|sh|json|ya?ml|toml|md)$/;
const EXAMPLE = /example|sample|dist|template/;
const VARIABLE = /^[ \t]*(?:(?:export +)?([A-Za-z_][\w.]{0,99})[ \t]*|# ?([A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,70}))=/dgm;

/** An example lists its optional variables in comments. A line of a value that spans lines may look like a variable. */
function readVariables(text: string, path: string): TokenMatch[] {
  const valueStarts = new Set(settingValues(text).map(({ start }) => start));
  const isExample = EXAMPLE.test(fileNameOf(path));
  const seen = new Set<string | undefined>();
  return [...text.matchAll(VARIABLE)].slice(0, MAX_KEYS).flatMap((match) => {
    const [whole, set, optional] = match;
    const start = match.index + whole.search(/\S/);
    const name = groupRange(match, set ? 1 : 2);
    const isValue = valueStarts.has(start) || valueStarts.has(name?.start ?? start);
    if ((set ? isValue : !isExample) || seen.has(set ?? optional)) return [];
    seen.add(set ?? optional);
    return { captures: { "definition.key": { start, end: after(text, "\n", start) }, name } };
  });
}

function readSections(text: string): TokenMatch[] {
  return jsonKeys(text)
    .slice(0, MAX_KEYS)
    .map(({ start, end, name }) => ({ captures: { "definition.key": { start, end }, name }, settings: NESTED }));
}

const NESTED = { symbol: "" };
