// Notes constants that hold a path, so that a route in another file can use one as its path or prefix.

import type { Framework } from "../model/framework.ts";
import { KIND_CATEGORIES } from "../model/graph.ts";
import { literalOf } from "./shapes/literals.ts";

const MAX_LENGTH = 200;

export const pathConstants: Framework = {
  id: "path-constants",
  title: "Constants in paths",
  languages: ["javascript", "typescript", "tsx", "python", "go", "rust", "java", "kotlin", "csharp", "php"],
  mayApply: (_, text) => /= "\/[\w{:]|= '\/[\w{:]/.test(text),
  read(file) {
    for (const { index, kind, name, value } of file.symbols) {
      const isFixed = kind === "constant" || (KIND_CATEGORIES[kind] === "value" && /^\p{Lu}/u.test(name));
      const text = isFixed && value && value.end - value.start < MAX_LENGTH ? literalOf(file, value) : undefined;
      if (text && /^\/[\w{}:/.*-]*$/.test(text)) file.mark({ type: "constant", symbol: index, text });
    }
  },
};
