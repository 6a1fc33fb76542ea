// Bash and the POSIX shell, with Bats tests.

import grammar from "tree-sitter-wasm/bash/tree-sitter-bash.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { modules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

export const bash: Language = {
  id: "bash",
  title: "Bash",
  extensions: [".sh", ".bash", ".bats"],
  fileNames: [".bashrc", ".bash_profile", ".bash_aliases", ".profile"],
  interpreters: ["bash", "sh", "dash", "ksh", "bats"],
  // A Bats test is read as a command and the block after it.
  reader: {
    grammar,
    query,
    mask: (text) => text.replace(/^([ \t]*@test (?:"[^"\n]*"|'[^'\n]*'|\w+)) \{(?=\s)/gm, "$1;{"),
  },
  syntax: {
    namePattern: /^[\p{L}_][\p{L}\p{N}_:.+@-]*$/u,
    dynamicVariables: true,
    variablesAreNotCallable: true,
    // The action of a trap is code in quotes.
    embed: (_text, { start, end }) => ({ start: start + 1, end: end - 1 }),
  },
  lookup: {
    family: "shell",
    modules,
    separateVariables: true,
    guessesUnboundNames: true,
    commonMembers: wordSet(`
      awk basename cat cd chmod command cp curl cut date diff dirname docker echo env eval exec exit false find git grep head
      hash install kill ln ls make mkdir mktemp mv popd printf pushd pwd read readlink realpath return rm sed set shift skip sleep
      sort source ssh sudo tail tar tee test timeout touch tr trap true type uname wait wc wget which xargs
    `),
  },
  roleOf: (path) => (path.endsWith(".bats") ? "test" : undefined),
};
