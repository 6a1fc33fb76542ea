// The indexed files as a tree, folded to the depth at which it fits.

import type { IndexedFile } from "../../model/index-reader.ts";

export interface FileEntry {
  readonly type: "file";
  readonly path: string;
  readonly language: string;
  readonly role: string;
  readonly symbols: number;
}

export interface FolderEntry {
  readonly type: "folder";
  /** Ends in `/`. */
  readonly path: string;
  /** At any depth below it. */
  readonly files: number;
  /** Whether its entries are left out. */
  readonly isFolded: boolean;
}

export type TreeEntry = (FileEntry | FolderEntry) & { readonly depth: number; readonly name: string };

export function fileEntry({ path, language, role, symbolCount }: IndexedFile): FileEntry {
  return { type: "file", path, language, role, symbols: symbolCount - 1 };
}

/** The files below `prefix`, in order, as the deepest tree within `maxDepth` that has at most `limit` entries. */
export function treeOf(files: readonly IndexedFile[], prefix: string, maxDepth: number, limit: number): TreeEntry[] {
  let tree = entriesBelow(files, prefix, 1, 1);
  for (let depth = 2; depth <= maxDepth && tree.some((entry) => entry.type === "folder" && entry.isFolded); depth++) {
    const deeper = entriesBelow(files, prefix, 1, depth);
    if (deeper.length > limit) break;
    tree = deeper;
  }
  return tree;
}

function entriesBelow(files: readonly IndexedFile[], prefix: string, depth: number, maxDepth: number): TreeEntry[] {
  const groups = Map.groupBy(files, ({ path }) => path.slice(0, path.indexOf("/", prefix.length) + 1));
  const own = (groups.get("") ?? []).map((file) => ({
    ...fileEntry(file),
    depth,
    name: file.path.slice(prefix.length),
  }));
  groups.delete("");
  const folders = [...groups].flatMap(([path, inside]): TreeEntry[] => {
    const isFolded = depth === maxDepth;
    const folder = {
      type: "folder",
      path,
      files: inside.length,
      isFolded,
      depth,
      name: path.slice(prefix.length),
    } as const;
    return [folder, ...(isFolded ? [] : entriesBelow(inside, path, depth + 1, maxDepth))];
  });
  return [...folders, ...own];
}
