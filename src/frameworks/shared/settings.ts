// The keys of a configuration file, which are its symbols.

import type { FileView, SymbolView } from "../../model/framework.ts";

/** What is written after a key. */
export function valueOfKey(file: FileView, key: SymbolView | undefined): string {
  return key ? file.text({ start: key.nameStart, end: key.end }).replace(/^[^:=]*[:=]\s*/, "") : "";
}

/** With the keys around it, joined by dots. */
export function wholeKey({ name, parent }: SymbolView): string {
  return parent?.parent ? `${wholeKey(parent)}.${name}` : name;
}

/** The folder of the Maven or Gradle module that holds a resource, with its slash. */
export function buildModuleOf(path: string): string {
  return /^(.*?)(?<![^/])src\/\w+\/resources\//.exec(path)?.[1] ?? "";
}
