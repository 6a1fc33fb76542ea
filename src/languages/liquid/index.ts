// Liquid templates, as Shopify themes, Jekyll and Eleventy lay them out.

import type { Language, ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import { tokenizeLiquid } from "./tokenize.ts";

/** The folders that hold each kind of template, where they are more than the one of that name. */
const FOLDERS: Readonly<Record<string, readonly string[]>> = {
  snippets: ["snippets", "_includes", "partials"],
  layout: ["layout", "_layouts", "layouts", "_includes"],
};

export const liquid: Language = {
  id: "liquid",
  title: "Liquid",
  extensions: [".liquid"],
  reader: { tokenize: tokenizeLiquid },
  syntax: {},
  lookup: { family: "liquid", modules: { locate } },
};

/** A specifier is a kind of folder, a colon and a name. */
function locate(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  const [, place, name] = /^(snippets|sections|layout|blocks|assets|relative):(.+)/.exec(specifier) ?? [];
  if (!place || !name) return undefined;
  const folders =
    place === "relative" || name.startsWith(".")
      ? [folderOf(from.path)]
      : foldersAbove(from.path).flatMap((root) => (FOLDERS[place] ?? [place]).map((each) => joinPath(root, each)));
  return firstFile(
    folders.flatMap((folder) => [joinPath(folder, `${name}.liquid`), joinPath(folder, name)]),
    tree,
  );
}
