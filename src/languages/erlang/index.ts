// Erlang, with its headers, scripts and application resource files.

import grammar from "tree-sitter-wasm/erlang/tree-sitter-erlang.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { fun, functions, types } from "./forms.ts";
import { erlangModules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

const APPLICATION = /^((?:[ \t\r]*(?:%.*\r?)?\n){0,200}[ \t]*)\{(\s*application\s*),([^,]{1,200}),/;

/** A resource file is one bare term, so `{application, shop, [...]}.` is read as `-application( shop= [...]).` */
function mask(text: string): string {
  const head = APPLICATION.exec(text);
  const end = head ? text.slice(head[0].length).search(/\}\s*\./) : -1;
  if (!head || end < 0) return text;
  const rest = text.slice(head[0].length);
  return `${head[1]}-${head[2]}(${head[3]}=${rest.slice(0, end)})${rest.slice(end + 1)}`;
}

export const erlang: Language = {
  id: "erlang",
  title: "Erlang",
  extensions: [".erl", ".hrl", ".escript", ".app", ".app.src"],
  reader: { grammar, query, mask, expand: { fun, functions, types } },
  syntax: {
    namePattern: /^(?:#?[\p{L}_][\p{L}\p{N}_@]*|'[^']+')$/u,
    canonicalName: (name) => (name.startsWith("'") ? name.slice(1, -1) : name),
  },
  lookup: { family: "erlang", modules: erlangModules, separateMembers: true, separateTypes: true, strictArity: true },
  roleOf: (path) => (/_(?:SUITE|tests)\.erl$/.test(path) ? "test" : undefined),
};
