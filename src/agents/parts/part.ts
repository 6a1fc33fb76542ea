// One of the three things that Spectra puts into a host's files, as functions of a file's text.

/** `stale` starts another copy of the program or is out of date; `foreign` has Spectra's name and starts something else. */
export type PartState = "current" | "stale" | "disabled" | "missing" | "foreign";

/** Each function throws a Failure, worded to follow the file's name, for a text that it cannot safely work on. */
export interface ConfigPart {
  state(text: string): PartState;
  /** Returns the same text if the part is current. */
  add(text: string): string;
  remove(text: string): string;
}

export interface ProgramCommand {
  /** The words that start this program. */
  readonly program: readonly string[];
  readonly platform: NodeJS.Platform;
}
