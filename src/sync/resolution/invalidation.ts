// Finds the files whose resolution asked about something that has changed.

import { languageNamed } from "../../languages/registry.ts";
import { ALL_NAMES, type FileFacts } from "../../model/facts.ts";
import { changedNames } from "../../resolve/incremental/changes.ts";
import { LookupKey, offersOf } from "../../resolve/incremental/keys.ts";
import { foldersOf, namePartsOf } from "../../resolve/listings.ts";
import type { Writer } from "../../store/writer.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";

export class Invalidation {
  private readonly keys = new Set<number>();
  private readonly namesByFile = new Map<string, string[]>();
  private hasMoves = false;

  constructor(private readonly writer: Writer) {}

  /** Notes a change of one file. Either side is missing when the file had or has no facts. */
  note(path: string, before: FileFacts | undefined, after: FileFacts | undefined, isAddedOrRemoved: boolean): void {
    const keys = [LookupKey.content(path), LookupKey.contentByBaseName(fileNameOf(path))];
    if (isAddedOrRemoved) {
      keys.push(LookupKey.path(path), LookupKey.listing(folderOf(path)), LookupKey.baseName(fileNameOf(path)));
      keys.push(...namePartsOf(path).map((part) => LookupKey.namePart(folderOf(path), part)));
    }
    this.hasMoves ||= isAddedOrRemoved;
    const names = before && after ? changedNames(before, after) : [ALL_NAMES];
    if (names.includes(ALL_NAMES)) keys.push(LookupKey.file(path));
    else if (names.length > 0) this.namesByFile.set(path, names);
    for (const key of keys) this.keys.add(key);
    for (const key of offered(before).symmetricDifference(offered(after))) this.keys.add(key);
  }

  noteRouting(): void {
    this.keys.add(LookupKey.routing());
  }

  dependents(before: ReadonlySet<string>, after: ReadonlySet<string>): Set<number> {
    const folders = this.hasMoves ? foldersOf(before).symmetricDifference(foldersOf(after)) : [];
    for (const folder of folders) this.keys.add(LookupKey.folder(folder));
    const files = new Set(this.writer.askers([...this.keys]));
    for (const [path, names] of this.namesByFile) {
      const keys = names.map((name) => LookupKey.name(name));
      for (const id of this.writer.askers(keys, LookupKey.file(path))) files.add(id);
    }
    return files;
  }
}

function offered(facts: FileFacts | undefined): Set<number> {
  const rules = facts && languageNamed(facts.language)?.lookup;
  return new Set(facts && rules ? offersOf(facts, rules) : []);
}
