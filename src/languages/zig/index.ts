// Zig. A file is a struct, and a function that returns a struct is that generic type.

import grammar from "tree-sitter-wasm/zig/tree-sitter-zig.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { zigModules } from "./modules.ts";
import { readers } from "./nodes.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

export const zig: Language = {
  id: "zig",
  title: "Zig",
  extensions: [".zig"],
  reader: { grammar, query, expand: readers },
  syntax: {
    keywords: { _: "unknown", null: "nothing", undefined: "nothing", unreachable: "nothing" },
    // A local may hold a type.
    dynamicVariables: true,
    implicitMembers: "methods",
    receiverIsFirstParameter: true,
  },
  lookup: {
    family: "zig",
    modules: zigModules,
    prelude,
    typesAreValues: true,
    fieldsNeedReceiver: true,
    commonMembers: wordSet(`
      alloc allocator append appendSlice close contains count create deinit destroy dupe flush format free init join lock next print
      put read reader remove reset unlock wait write writeAll writeByte writer
    `),
  },
};
