// Small additions to a file's view: results that are kept, and the lines of a range.

import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { RouteMark } from "../../model/marks.ts";

/** Computes once for each file, however many frameworks ask. */
export function perFile<T extends object>(compute: (file: FileView) => T): (file: FileView) => T {
  const results = new WeakMap<FileView, T>();
  return (file) => {
    const result = results.get(file) ?? compute(file);
    results.set(file, result);
    return result;
  };
}

export function linesOf(file: FileView, { start, end }: TextRange): Pick<RouteMark, "start" | "end"> {
  return { start: file.lineAt(start), end: file.lineAt(Math.max(start, end - 1)) };
}

/** From the callee's name on, which leaves out the calls before it in a chain. */
export function linesOfCall(file: FileView, { namePosition, end }: CallView): Pick<RouteMark, "start" | "end"> {
  return linesOf(file, { start: namePosition, end });
}
