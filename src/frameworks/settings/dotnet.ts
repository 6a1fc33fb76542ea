// .NET's `IConfiguration`: the keys of appsettings, read by their path or through sections.

import type { FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { givenValue, literalOf } from "../shared/literals.ts";
import { childRanges } from "../shared/nodes.ts";
import { wholeKey } from "../shared/settings.ts";
import { declareSetting, readSetting } from "./ends.ts";

export const dotnetSettings: Framework = {
  id: "settings-dotnet",
  languages: ["csharp", "appsettings"],
  mayApply: (path, text) => path.endsWith(".json") || /onfig(?:uration)?[[.]|Section\(|BindConfiguration/.test(text),
  read(file) {
    const home = file.path.replace(/[^/]*$/, "");
    if (file.language === "appsettings")
      for (const key of file.symbols.slice(1)) declareSetting(file, "dotnet", wholeKey(key), key.index, home);
    for (const call of file.callsNamed((name) => READS.test(name))) {
      const key = keyAt(file, call, 0);
      if (key) readSetting(file, "dotnet", [key], call.namePosition);
    }
    for (const subscript of file.nodesOf("element_access_expression")) {
      const [object, list] = childRanges(subscript);
      const key = list && below(file, object, childRanges(list)[0], 0);
      if (key) readSetting(file, "dotnet", [key], list.start);
    }
  },
};

const READS = /^(?:Get(?:Required)?(?:Section|Value|ConnectionString)|BindConfiguration)$/;
const MAX_DEPTH = 6;

/** The path of the section that a value is. It is empty for the whole configuration. */
function keyAt(file: FileView, range: TextRange, depth: number): string | undefined {
  const call = file.callAt(givenValue(file, range));
  if (!call || !READS.test(call.name)) return /config(?:uration)?$/i.test(file.text(range)) ? "" : undefined;
  if (call.name === "BindConfiguration") return nameIn(file, call.args[0]);
  const key = below(file, call.receiver, call.args[0], depth);
  return key && call.name.endsWith("ConnectionString") ? `ConnectionStrings:${key}` : key;
}

function below(
  file: FileView,
  section: TextRange | undefined,
  name: TextRange | undefined,
  depth: number,
): string | undefined {
  const outer = section && depth < MAX_DEPTH ? keyAt(file, section, depth + 1) : undefined;
  const own = outer === undefined ? undefined : nameIn(file, name);
  return own && outer ? `${outer}:${own}` : own;
}

function nameIn(file: FileView, range: TextRange | undefined): string | undefined {
  return range && (/^nameof\((\w+)\)$/.exec(file.text(range))?.[1] ?? literalOf(file, range));
}
