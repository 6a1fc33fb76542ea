// Notes constants that hold paths or the names of events and queues, so that a mark in another file can use them.

import type { FileView, Framework } from "../../model/framework.ts";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import type { TextRange } from "../../model/language.ts";
import { givenValue, isRecord, literalOf, recordOf } from "../shared/literals.ts";
import { fieldRange } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const pathConstants: Framework = {
  id: "path-constants",
  languages: [...SCRIPT_LANGUAGES, "python", "go", "rust", "java", "kotlin", "csharp", "php"],
  mayApply: (_, text) => MAY_HOLD_PATH.test(text) || MAY_HOLD_KEY.test(text),
  read(file) {
    let assigned: Set<string | undefined> | undefined;
    const isAssigned = (name: string): boolean => {
      assigned ??= new Set(file.nodesOf("assignment_expression").map((each) => memberAssignedBy(file, each)));
      return assigned.has(name);
    };
    for (const symbol of file.symbols) {
      const { index, kind, name, parent } = symbol;
      const value = symbol.value ?? (kind === "variant" ? fieldRange(symbol, "value") : undefined);
      const isOwnPath =
        kind === "field" && OWN_PATH.test(name) && SCRIPT_LANGUAGES.includes(file.language) && !isAssigned(name);
      const isFixed = isOwnPath || kind === "constant" || (KIND_CATEGORIES[kind] === "value" && /^\p{Lu}/u.test(name));
      const owner = parent?.parent ? parent.name : "";
      const paths = isFixed && value ? pathsIn(file, value, `${owner} ${name}`, "", 0) : [];
      if (paths.length > 0) file.mark({ type: "constant", symbol: index, text: Object.fromEntries(paths) });
    }
  },
};

const MAY_HOLD_PATH =
  /[=:] ["']\/[\w{:]|(?:[Pp]refix|PREFIX|URL|Url)[:=] ["']|(?:PREFIX|URL|refix|Url) = ["']|enum \w*(?:Route|Path)|(?:ROUTES|PATHS) = \{/;
const MAY_HOLD_KEY =
  /(?:EVENT|QUEUE|TOPIC|CHANNEL|JOB)\w* = ["'{]|(?:enum|const) [A-Z]\w*(?:Event|Queue|Topic|Channel|Job)|(?:enum|const) (?:Event|Queue|Topic|Channel|Job)/;
const PATH = /^[\w{}:/.*-]*$/;
/** Other strings may be secrets, so one that does not start with a slash is kept only under such a name. */
const PATH_NAME = /path|prefix|route|endpoint|(?:api|base)_?url|\.method$|event|queue|topic|channel|job/i;
/** A field in which a class of routes keeps its path. */
const OWN_PATH = /^(?:path|basePath|prefix)$/;
/** Calls that return the record that they are given. */
const KEEPS_RECORD = /^(?:freeze|createRoute)$/;
const MAX_LENGTH = 200;
const MAX_DEPTH = 4;

function memberAssignedBy(file: FileView, assignment: TextRange): string | undefined {
  const left = fieldRange(assignment, "left");
  return left && file.memberAt(left)?.name;
}

function pathsIn(file: FileView, range: TextRange, name: string, keys: string, depth: number): [string, string][] {
  const call = file.callAt(file.unwrap(range));
  const value = (call && KEEPS_RECORD.test(call.name) && call.args[0]) || range;
  if (!isRecord(file, value)) {
    const text = value.end - value.start < MAX_LENGTH ? literalOf(file, value) : undefined;
    const isPath = text !== undefined && PATH.test(text) && (text.startsWith("/") || PATH_NAME.test(name + keys));
    return isPath ? [[keys, text]] : [];
  }
  // Records that name other records could multiply, so only those written in place are entered.
  if (depth >= MAX_DEPTH || (depth > 0 && givenValue(file, value).start !== value.start)) return [];
  const { entries, positional } = recordOf(file, value);
  const lastSpread = positional.findLast((each) => file.text(each).startsWith("..."))?.start ?? -1;
  return entries
    .filter((entry) => entry.value.start > lastSpread)
    .flatMap((entry) => pathsIn(file, entry.value, name, `${keys}.${entry.key}`, depth + 1));
}
