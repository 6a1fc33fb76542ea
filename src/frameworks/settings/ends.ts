// The two ends of a setting: the key that declares it, and a read.

import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { recordOf } from "../shared/literals.ts";
import { parentRange } from "../shared/nodes.ts";

export type SettingChannel = "environment" | "dotenv" | "spring" | "dotnet" | "laravel" | "nest" | "django";

/** `home` is the folder whose code the file is for. */
export function declareSetting(
  file: FileView,
  channel: SettingChannel,
  key: string,
  symbol: number,
  home: string,
  isGuess?: boolean,
): void {
  const text = spelled(channel, key);
  file.mark({
    type: "receive",
    kind: "setting",
    channel: `setting ${channel}`,
    key: { text },
    handler: { symbol },
    home,
    isGuess,
  });
}

/** Of `keys`, the first that is declared counts. */
export function readSetting(file: FileView, channel: SettingChannel, keys: readonly string[], position: number): void {
  const texts = keys.map((key) => ({ text: spelled(channel, key) }));
  file.send({ kind: "setting", channel: `setting ${channel}`, keys: texts }, position);
}

/** Makes a key of each entry of a record in code, and of the records in it. */
export function declareEntries(
  file: FileView,
  channel: SettingChannel,
  record: TextRange | undefined,
  path: readonly string[],
  home: string,
): void {
  for (const { key, value } of path.length < MAX_DEPTH ? recordOf(file, record).entries : []) {
    const entry = /^[\w-]+$/.test(key) ? parentRange(value) : undefined;
    // An entry of another record that this one names belongs to that one.
    if (!entry || !record || entry.start <= record.start || entry.end > record.end) continue;
    declareSetting(file, channel, [...path, key].join("."), file.define(entry, key, "key"), home);
    declareEntries(file, channel, value, [...path, key], home);
  }
}

/** `a.b.c`, then `a.b`: the end of a path may lead into a value that is computed. */
export function withOuterKeys(key: string): string[] {
  const names = key.split(".").slice(0, MAX_DEPTH);
  return names.slice(1).map((_, at) => names.slice(0, names.length - at).join("."));
}

const MAX_DEPTH = 6;

/** Spring takes `max-size`, `maxSize` and `MAX_SIZE` for one name, and .NET ignores case. */
function spelled(channel: SettingChannel, key: string): string {
  if (channel === "spring") return key.replace(/[-_]/g, "").toLowerCase();
  return channel === "dotnet" ? key.replaceAll(":", ".").toLowerCase() : key;
}
