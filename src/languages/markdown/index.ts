// Markdown: each heading is a section, and links lead to files and their headings.

import type { Language, ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { joinPath } from "../shared/paths.ts";
import { tokenizeMarkdown } from "./tokenize.ts";

/** What a link to a page or folder may leave out. */
const ENDINGS = ["", ".md", ".mdx", "/README.md", "/index.md"];

export const markdown: Language = {
  id: "markdown",
  title: "Markdown",
  extensions: [".md", ".markdown", ".mdx"],
  reader: { tokenize: tokenizeMarkdown },
  syntax: { canonicalName: anchorOf },
  lookup: { family: "markdown", modules: { locate } },
};

/** The fragment that GitHub gives a heading. */
function anchorOf(title: string): string {
  return decoded(title)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}_ -]/gu, "")
    .replaceAll(" ", "-");
}

function locate(link: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (link === "") return { path: from.path };
  const stem = joinPath(link.startsWith("/") ? "" : folderOf(from.path), decoded(link));
  return firstFile(
    ENDINGS.map((ending) => joinPath(stem + ending)),
    tree,
  );
}

function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}
