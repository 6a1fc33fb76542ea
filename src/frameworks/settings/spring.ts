// Spring's properties: placeholders, `getProperty`, conditions, and the fields that `@ConfigurationProperties` binds.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import { decoratorsOf } from "../shared/decorators.ts";
import { literalOf, namesIn } from "../shared/literals.ts";
import { buildModuleOf, wholeKey } from "../shared/settings.ts";
import { writtenIn } from "../shared/written.ts";
import { declareSetting, readSetting } from "./ends.ts";
import { SPRING_FILE } from "./environment.ts";

export const springSettings: Framework = {
  id: "settings-spring",
  languages: ["java", "kotlin", "yaml", "properties"],
  mayApply: (path, text) => SPRING_FILE.test(path) || (/\.(?:java|kt)$/.test(path) && MAY_READ.test(text)),
  read(file) {
    if (!SPRING_FILE.test(file.path)) return readProperties(file);
    for (const key of file.symbols.slice(1))
      declareSetting(file, "spring", wholeKey(key), key.index, buildModuleOf(file.path));
  },
};

const MAY_READ = /\$\{[\w.-]+[:}]|ConfigurationProperties|ConditionalOnProperty|\.get(?:Required)?Property\(/;
/** In Kotlin a placeholder's `$` is escaped. */
const PLACEHOLDERS = { java: /\$\{([\w.-]+)[:}]/g, kotlin: /\\\$\{([\w.-]+)[:}]/g };
const MAX_BOUND = 1000;

function readProperties(file: FileView): void {
  for (const { start, groups } of writtenIn(file, file.language === "java" ? PLACEHOLDERS.java : PLACEHOLDERS.kotlin)) {
    const key = groups[0] as string;
    if (/@[A-Z]/.test(file.text({ start: Math.max(0, start - 120), end: start })))
      readSetting(file, /^[A-Z\d_]+$/.test(key) ? "environment" : "spring", [key], start);
  }
  for (const { name, receiver, args, namePosition } of file.calls) {
    const isRead =
      /^get(?:Required)?Property$/.test(name) && receiver && /env(?:ironment)?(?:\(\))?$/i.test(file.text(receiver));
    const key = isRead ? literalOf(file, args[0]) : undefined;
    if (key) readSetting(file, "spring", [key], namePosition);
  }
  for (const symbol of file.symbols.slice(1)) {
    if (!/@Con(?:figurationProperties|ditionalOnProperty)/.test(file.text({ ...symbol, end: symbol.nameStart })))
      continue;
    for (const { name, args, start } of decoratorsOf(file, symbol)) {
      const given = args.get("value", "name") ?? args.positional[0];
      const prefix = literalOf(file, args.get("prefix"));
      if (name === "ConfigurationProperties") bind(file, symbol, prefix ?? literalOf(file, given), start);
      if (name !== "ConditionalOnProperty") continue;
      for (const key of namesIn(file, given)) readSetting(file, "spring", [prefix ? `${prefix}.${key}` : key], start);
    }
  }
}

/** A field whose type this file declares is a group of further keys. */
function bind(file: FileView, root: SymbolView, prefix: string | undefined, start: number): void {
  const members = Map.groupBy(file.symbols, ({ parent }) => parent);
  const types = new Map(
    file.symbols.filter(({ kind }) => KIND_CATEGORIES[kind] === "type").map((each) => [each.name, each]),
  );
  const bound = prefix ? [{ key: prefix, position: start, types: [root] }] : [];
  // An array's iterator visits what is added meanwhile.
  for (const { key, position, types: chain } of bound) {
    readSetting(file, "spring", [key], position);
    for (const { kind, name, type, nameStart } of (chain[0] && members.get(chain[0])) ?? []) {
      if ((kind !== "field" && kind !== "property") || bound.length > MAX_BOUND) continue;
      const group = types.get(type ? file.text(type) : "");
      bound.push({
        key: `${key}.${name}`,
        position: nameStart,
        types: group && !chain.includes(group) ? [group, ...chain] : [],
      });
    }
  }
}
