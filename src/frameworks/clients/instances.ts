// The instances of axios, ky and ofetch, and the base URL of each.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import { DEFAULT_CLIENT } from "../../model/requests.ts";
import { isRecord, recordOf } from "../shared/literals.ts";
import { bindHandles, importedNames } from "../shared/native.ts";
import { assignedTo, childRanges } from "../shared/nodes.ts";
import { textOfFile } from "../shared/written.ts";
import { UrlReader } from "./url-reader.ts";

/** The settings that name a base. */
export const BASE_KEYS = ["baseURL", "prefixUrl", "baseUrl"];

const AXIOS = /^(?:axios|redaxios)(?: default)?$/;
const PLAIN_CLIENT = /^(?:ky(?: default)?|ofetch (?:ofetch|\$fetch)|(?:#\w+ )?\$fetch|superagent(?: default)?)$/;

export function bindInstances(file: FileView): void {
  const handles = creationsIn(file).map((call, at) => {
    const isDefault = !namesBase(file, call) && AXIOS.test(makerOf(file, call));
    return [call, file.bridge(isDefault ? DEFAULT_CLIENT : `${DEFAULT_CLIENT} ${at} ${file.path}`)] as const;
  });
  bindHandles(file, handles);
}

export function readBases(file: FileView): void {
  const mark = (client: ExpressionId, base: TextRange | undefined, from?: ExpressionId): void => {
    const reader = new UrlReader(file, 0);
    file.mark({ type: "base", client, path: reader.url(base), holes: reader.holes, from });
  };
  for (const call of creationsIn(file)) {
    const [settings] = call.args;
    const base = namesBase(file, call) ? (recordOf(file, settings).get(...BASE_KEYS) ?? settings) : undefined;
    const isAxios = AXIOS.test(makerOf(file, call));
    if (base || !isAxios) mark(file.expressionAt(call), base);
    // A field that is declared apart from its value has a type that says nothing.
    const holder = assignedTo(file, call);
    if (holder && file.memberAt(holder)) mark(file.expressionAt(holder), undefined, file.expressionAt(call));
  }
  for (const assignment of textOfFile(file).includes(".defaults.baseURL")
    ? file.nodesOf("assignment_expression")
    : []) {
    const [target, value] = childRanges(assignment);
    const member = target && file.memberAt(target);
    const defaults = member?.name === "baseURL" && member.object ? file.memberAt(member.object) : undefined;
    if (defaults?.name === "defaults" && defaults.object) mark(clientAt(file, defaults.object), value);
  }
}

/** Whether it is a library's own client, and not an instance. */
export function isLibraryClient(file: FileView, range: TextRange): boolean {
  const names = namesAt(file, range);
  return AXIOS.test(names) || PLAIN_CLIENT.test(names);
}

export function clientAt(file: FileView, range: TextRange): ExpressionId {
  return AXIOS.test(namesAt(file, range)) ? file.bridge(DEFAULT_CLIENT) : file.expressionAt(range);
}

/** Whether it is the library's own client, which no setting gives a base. */
export function isPlainClient(file: FileView, range: TextRange): boolean {
  return PLAIN_CLIENT.test(namesAt(file, range));
}

/** What the settings of one call put before its URL. */
export function ownBaseOf(file: FileView, reader: UrlReader, { args }: CallView): string | undefined {
  const base = args.map((each) => recordOf(file, each).get(...BASE_KEYS)).find(Boolean);
  return base && (reader.url(base) || COMPUTED);
}

function namesAt(file: FileView, range: TextRange): string {
  return /^[\w$]+$/.test(file.text(range)) && !file.originOf(range)
    ? file.importOf(file.expressionAt(range)).join(" ")
    : "";
}

function creationsIn(file: FileView): CallView[] {
  return file
    .callsNamed((name) => name === "create" || name === "extend")
    .filter((call) => {
      const maker = makerOf(file, call);
      return AXIOS.test(maker) || PLAIN_CLIENT.test(maker);
    });
}

function makerOf(file: FileView, { callee }: CallView): string {
  return importedNames(file, callee).slice(0, -1).join(" ");
}

/** Settings that are not written out may hold a base too. */
function namesBase(file: FileView, { args: [settings] }: CallView): boolean {
  if (!settings) return false;
  const { get, positional } = recordOf(file, settings);
  const isOpen = !isRecord(file, settings) || positional.some((item) => file.text(item).startsWith("..."));
  return isOpen || get(...BASE_KEYS) !== undefined;
}
