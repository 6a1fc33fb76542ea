// React's server actions are called like any function. They are marked because a browser may call each of them.

import { Flag } from "../../model/facts.ts";
import type { Framework } from "../../model/framework.ts";
import { receive } from "../shared/channels.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const serverActions: Framework = {
  id: "server-actions",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes("use server") && /^["']use server["']/m.test(text),
  read(file) {
    for (const symbol of file.symbols)
      if (symbol.function && symbol.flags & Flag.Exported) receive(file, "rpc", "server action", symbol);
  },
};
