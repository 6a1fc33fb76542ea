// `using` and `import`. A specifier is a package's name, or dots that climb from the current module.

import type { Node } from "web-tree-sitter";
import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { match, partsOf } from "../shared/nodes.ts";

export function* imports(statement: Node): Iterable<TokenMatch> {
  const isUsing = statement.type === "using_statement";
  for (const each of partsOf(statement)) {
    if (each.type === "selected_import") {
      const [module, ...names] = partsOf(each);
      if (!module) continue;
      yield match({ group: each, ...split(module) });
      for (const name of names) {
        const [own, alias] = name.type === "import_alias" ? partsOf(name) : [name];
        yield match({ import: name, name: own, alias });
      }
      continue;
    }
    const [module, alias] = each.type === "import_alias" ? partsOf(each) : [each];
    if (!module) continue;
    yield match({ import: each, ...split(module), alias });
    const glob: PatternSettings = { glob: null, shares: null };
    // Its own range, as one range declares one thing.
    const whole = { start: each.startIndex, end: each.startIndex + 1 };
    if (isUsing) yield match({ import: whole, ...split(module) }, glob);
  }
}

function split(module: Node): { source: TextRange; path: TextRange | undefined } {
  const { startIndex: start, endIndex: end, text } = module;
  const cut = start + (/^\.+|^[^.]+/.exec(text)?.[0].length ?? 0);
  return { source: { start, end: cut }, path: cut < end ? { start: cut, end } : undefined };
}
