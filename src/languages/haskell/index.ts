// Haskell.

import grammar from "tree-sitter-wasm/haskell/tree-sitter-haskell.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language, ModuleRules } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { filesEndingIn } from "../shared/files.ts";
import { nearestPath } from "../shared/paths.ts";
import { locals } from "./declarations.ts";
import { module } from "./module.ts";
import query from "./query.scm" with { type: "text" };

/** `A.B` is the file `A/B.hs` under a source folder, which unlike a part of a module's name starts in lower case. */
const modules: ModuleRules = {
  locate(specifier, from, tree) {
    const tail = `${specifier.replaceAll(".", "/")}.hs`;
    const matches = filesEndingIn(tail, tree).filter((path) => path !== from.path);
    const rooted = matches.filter((path) => !/^[A-Z]/.test(fileNameOf(folderOf(path.slice(0, -tail.length)))));
    const path = nearestPath(rooted.length > 0 ? rooted : matches, from.path);
    return path === undefined ? undefined : { path, inline: [specifier] };
  },
};

export const haskell: Language = {
  id: "haskell",
  title: "Haskell",
  extensions: [".hs"],
  interpreters: ["runghc", "runhaskell"],
  reader: { grammar, query, expand: { locals, module } },
  syntax: {
    namePattern: /^(?:[\p{L}_][\p{L}\p{N}_'#]*|(?:\p{Lu}[\p{L}\p{N}_']*\.)+|[-!#$%&*+./<=>?@\\^|~:\p{S}]+)$/u,
    flagsOf: ({ kind, name }) => (kind === "function" && /^prop_/.test(name) ? Flag.Test : 0),
  },
  lookup: { family: "haskell", modules, privateImports: true, separateTypes: true },
  roleOf: (path) => (path.endsWith("Spec.hs") ? "test" : undefined),
};
