// Zodios and its like: each entry of a table of endpoints is a method of the client, named by its alias.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { COMPUTED } from "../../model/marks.ts";
import { givenValue, itemsOf, literalOf, recordOf } from "../shared/literals.ts";
import { bindHandles, callsInto } from "../shared/native.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { UrlReader } from "./url-reader.ts";

export const zodios: Framework = {
  id: "zodios",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes("@zodios/"),
  bind(file) {
    const tables = tablesIn(file).map((call, at) => [call, file.bridge(channelOf(file, at))] as const);
    const clients = callsInto(file, ZODIOS, /^Zodios$/).flatMap(({ call }) => {
      const own = tables.find(([table]) => table.start === call.start)?.[1];
      const name = call.args.find((each) => /^[\w$]+$/.test(file.text(each)) && !/url|options/i.test(file.text(each)));
      return own === undefined && name ? [[call, file.named(file.text(name), name.start)] as const] : [];
    });
    bindHandles(file, [...tables, ...clients]);
  },
  read(file) {
    for (const [at, call] of tablesIn(file).entries()) {
      for (const item of call.args.flatMap((each) => itemsOf(file, each))) {
        const { get } = recordOf(file, item);
        const [name, method, path] = [literalOf(file, get("alias")), literalOf(file, get("method")), get("path")];
        if (!name || !method || !path) continue;
        const symbol = file.define(item, name, "method");
        file.mark({ type: "offer", channel: channelOf(file, at), name, symbol });
        // Each client that is made from the table has a base of its own.
        const url = COMPUTED + new UrlReader(file, symbol).url(path);
        file.mark({ type: "request", method, path: url, symbol, line: file.lineAt(path.start) });
      }
    }
  },
};

const ZODIOS = /^@zodios\/core$/;

/** The calls that are given a list of endpoints. */
function tablesIn(file: FileView): CallView[] {
  return callsInto(file, ZODIOS, /^(?:makeApi|Zodios)$/)
    .map(({ call }) => call)
    .filter(({ args }) => args.some((each) => file.is(givenValue(file, each), "list")));
}

function channelOf(file: FileView, position: number): string {
  return `zodios ${position} ${file.path}`;
}
