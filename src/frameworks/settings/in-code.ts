// Settings that are declared in code and read by name: Laravel's `config/`, Nest's `registerAs`, Django's settings.

import type { Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { literalOf } from "../shared/literals.ts";
import { childRanges, unwrapped } from "../shared/nodes.ts";
import { membersWritten, writtenIn } from "../shared/written.ts";
import { declareEntries, declareSetting, readSetting, withOuterKeys } from "./ends.ts";

export const laravelSettings: Framework = {
  id: "settings-laravel",
  languages: ["php", "blade"],
  mayApply: (path, text) => LARAVEL_FILE.test(path) || /\bconfig\(|Config::/.test(text),
  read(file) {
    const [, home, name] = LARAVEL_FILE.exec(file.path) ?? [];
    const result = name && file.nodesOf("return_statement").find(({ node }) => node?.parent?.type === "program");
    if (result) declareEntries(file, "laravel", childRanges(result)[0], name.split("/"), home ?? "");
    for (const call of file.calls) {
      const object = call.receiver && call.receiver.end - call.receiver.start < 10 && file.text(call.receiver);
      const isRead = call.receiver
        ? /^(?:\\?Config|config\(\))$/.test(object || "") && call.name !== "set"
        : call.name === "config";
      const key = isRead ? literalOf(file, call.args[0]) : undefined;
      if (key) readSetting(file, "laravel", withOuterKeys(key), call.namePosition);
    }
  },
};

export const nestSettings: Framework = {
  id: "settings-nest",
  languages: ["typescript"],
  mayApply: (path, text) => /registerAs|ConfigService/.test(text) || NEST_FILE.test(path),
  read(file) {
    const home = /^(.*?)(?<![^/])src\//.exec(file.path)?.[1] ?? "";
    const declare = (factory: TextRange | undefined, path: string[]): void => {
      const result = factory && file.functionAt(unwrapped(file, factory))?.results[0];
      if (result) declareEntries(file, "nest", unwrapped(file, result), path, home);
    };
    if (NEST_FILE.test(file.path)) declare(file.exported("default"), []);
    for (const { name, receiver, args, namePosition } of file.calls) {
      const isRead = /^get(?:OrThrow)?$/.test(name) && receiver && /config(?:Service)?$/i.test(file.text(receiver));
      const key = isRead || name === "registerAs" ? literalOf(file, args[0]) : undefined;
      if (key && isRead) readSetting(file, "nest", key.includes(".") ? withOuterKeys(key) : [key], namePosition);
      else if (key) declare(args[1], [key]);
    }
  },
};

export const djangoSettings: Framework = {
  id: "settings-django",
  languages: ["python"],
  mayApply: (path, text) => DJANGO_FILE.test(path) || text.includes("django.conf import"),
  read(file) {
    for (const { name, index, parent } of DJANGO_FILE.test(file.path) ? file.symbols : [])
      if (parent?.index === 0 && /^[A-Z][A-Z\d_]+$/.test(name)) declareSetting(file, "django", name, index, "");
    if (writtenIn(file, /^\s*from django\.conf import .*\bsettings\b(?! as)/gm).length === 0) return;
    const reads = [
      ...membersWritten(file, /\bsettings\.([A-Z]\w+)/g),
      ...writtenIn(file, /getattr\(settings, ["'](\w+)/g),
    ];
    for (const { end, groups } of reads) readSetting(file, "django", [groups[0] as string], end - 1);
  },
};

const LARAVEL_FILE = /^(.*?)(?<![^/])config\/([\w/-]+)\.php$/;
const NEST_FILE = /(?:^|\/)configuration\.ts$/;
const DJANGO_FILE = /(?<!views|api|forms|tests?)\/settings(?:\/\w+)?\.py$|^settings(?:\/\w+)?\.py$/;
