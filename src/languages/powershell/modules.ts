// Where a dot-sourced script or an imported module is.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { fileAbove, fileAt, filesEndingLike, fileTarget } from "../shared/files.ts";
import { joinPath, nearestPath } from "../shared/paths.ts";

/** The folders whose scripts a module conventionally loads, all into one scope. */
const MODULE_PART = /(?:^|\/)(?:public|private|classes|enums|functions|internal)\/.*$/i;
const OWN_FOLDER = /^\$\{?PSScriptRoot\}?$/i;

export const modules: ModuleRules = {
  locate(specifier, from, tree) {
    const written = plainPath(specifier);
    // A manifest stands for the script module beside it.
    const stem = written.replace(/\.ps[dm]1$/i, "");
    const name = fileNameOf(stem);
    const spellings = /\.ps1$/i.test(written) ? [written] : [`${stem}.psm1`, `${stem}/${name}.psm1`];
    return fileTarget(spellings.map((each) => scriptAt(each, from.path, tree)).find(Boolean));
  },
};

export function moduleFolderOf(path: string): string | undefined {
  if (/\.tests\.ps1$/i.test(path)) return undefined;
  if (MODULE_PART.test(path)) return `/${path.replace(MODULE_PART, "")}`;
  // Modules that only share a folder are separate, so just the one named after the folder joins its parts.
  const folder = folderOf(path);
  const isOwner =
    /(?:^|\/)(?:src|source)$/i.test(folder) || folder === "" || path.endsWith(`/${fileNameOf(folder)}.psm1`);
  return isOwner && path.endsWith(".psm1") ? `/${folder}` : undefined;
}

/** Joins the operands of `Join-Path` or `+`, and drops quotes. */
function plainPath(specifier: string): string {
  const operands = /^\(/.test(specifier)
    ? specifier
        .replace(/join-path|(?<=\s)-\w+|[()+]/gi, " ")
        .trim()
        .split(/\s+/)
    : [specifier];
  return operands
    .join("/")
    .replace(/["']/g, "")
    .replace(/[\\/]+/g, "/");
}

function scriptAt(written: string, from: string, tree: SourceTree): string | undefined {
  if (/^(?:[/~]|\w:|\$env:|\$home\b)/i.test(written)) return undefined;
  const steps = written.split("/");
  const firstLiteral = steps.findLastIndex((step) => step.includes("$")) + 1;
  const tail = steps.slice(firstLiteral).join("/");
  if (tail === "") return undefined;
  if (OWN_FOLDER.test(steps[firstLiteral - 1] ?? "")) return fileAt(joinPath(folderOf(from), tail), tree);
  return fileAbove(tail, from, tree) ?? nearestPath(filesEndingLike(tail, tree), from);
}
