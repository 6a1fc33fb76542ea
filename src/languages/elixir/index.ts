// Elixir. A module is a namespace, whichever file declares it.

import grammar from "tree-sitter-wasm/elixir/tree-sitter-elixir.wasm" with { type: "file" };
import type { Language, ModuleRules } from "../../model/language.ts";
import { erlangModule } from "../erlang/modules.ts";
import { wordSet } from "../shared/words.ts";
import { statements } from "./definitions.ts";
import { capture, directive } from "./directives.ts";
import query from "./query.scm" with { type: "text" };

const modules: ModuleRules = {
  locate: (specifier, from, tree) =>
    specifier.startsWith(":")
      ? erlangModule(specifier.slice(1), from.path, tree)
      : { namespace: from.inline.join(".") },
};

export const elixir: Language = {
  id: "elixir",
  title: "Elixir",
  extensions: [".ex", ".exs"],
  reader: { grammar, query, expand: { capture, directive, statements } },
  syntax: {
    nodeTypes: { string: ["string"], interpolation: ["interpolation"], list: ["list"] },
    keywords: { __MODULE__: "module" },
    namePattern: /^@?[\p{L}_][\p{L}\p{N}\p{M}_]*[?!]?$/u,
    namespaceOf: () => "",
  },
  lookup: {
    family: "elixir",
    modules,
    separateTypes: true,
    strictArity: true,
    guessesUnboundNames: true,
    commonMembers: wordSet(`
      abs apply assert assert_raise binary_part byte_size describe div elem exit floor get_in hd inspect length map_size match? max
      min node put_elem put_in raise receive refute rem reraise round self send setup spawn struct struct! super tap test then throw
      tl to_charlist to_string trunc try update_in
    `),
  },
};
