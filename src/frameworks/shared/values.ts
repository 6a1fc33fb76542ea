// What an argument or a receiver is, found once for all the frameworks that read a file.

import type { CallView, FileView, Origin } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { unwrapped } from "./nodes.ts";
import { perFile } from "./view.ts";

export interface ValueInfo {
  /** Without what only wraps it. */
  readonly value: TextRange;
  readonly call: CallView | undefined;
  readonly origin: Origin | undefined;
}

const described = perFile(() => new Map<TextRange, ValueInfo>());

export function describe(file: FileView, range: TextRange): ValueInfo {
  return described(file).getOrInsertComputed(range, () => {
    const value = unwrapped(file, range);
    const call = file.callAt(value);
    return { value, call, origin: call ? undefined : file.originOf(value) };
  });
}
