// A tree's paths by folder and by file name. Each listing is made when it is first asked for.

import { fileNameOf, folderOf } from "../text/paths.ts";

/** They cost as much as the tree is large, and an edit leaves them as they are. */
const known = new WeakMap<ReadonlySet<string>, Listings>();

/** `paths` must never be altered. */
export function listingsOf(paths: ReadonlySet<string>): Listings {
  return known.getOrInsertComputed(paths, () => new Listings(paths));
}

export class Listings {
  private folders: Set<string> | undefined;
  private byFolder: Map<string, string[]> | undefined;
  private byFileName: Map<string, string[]> | undefined;
  private readonly sortedGroups = new Set<readonly string[]>();

  constructor(private readonly paths: ReadonlySet<string>) {}

  hasFolder(path: string): boolean {
    this.folders ??= foldersOf(this.paths);
    return this.folders.has(path);
  }

  /** The paths with this file name in any case, sorted. */
  named(fileName: string): readonly string[] {
    this.byFileName ??= Map.groupBy(this.paths, (path) => fileNameOf(path).toLowerCase());
    return this.sorted(this.byFileName.get(fileName.toLowerCase()));
  }

  /** The paths directly in this folder, sorted. */
  filesIn(folder: string): readonly string[] {
    this.byFolder ??= Map.groupBy(this.paths, folderOf);
    return this.sorted(this.byFolder.get(folder));
  }

  /** The paths directly in this folder whose name has this part, sorted. */
  filesWithPart(folder: string, part: string): readonly string[] {
    return this.filesIn(folder).filter((path) => path.includes(part) && namePartsOf(path).includes(part));
  }

  /** An edit needs few of a large tree's groups, so each is sorted by itself. */
  private sorted(group: string[] | undefined): readonly string[] {
    if (group && !this.sortedGroups.has(group)) this.sortedGroups.add(group.sort());
    return group ?? [];
  }
}

/** What stands between the dots of a file's name: `vite`, `config` and `ts`. */
export function namePartsOf(path: string): string[] {
  return fileNameOf(path).split(".");
}

/** Every folder that holds one of the paths at any depth. The root is the empty path. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set([""]);
  for (const path of paths) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
}
