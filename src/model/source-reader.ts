// What answering a question needs of the source. The index holds none of it, so the workspace reads it from disk.

/** An indexed file or a symbol. */
export interface SourceFile {
  readonly path: string;
  readonly language: string;
}

export interface SourceReader {
  /** Lines `start` to `end`, fit to be shown. None when the file is withheld, gone or not a plain file. */
  lines(file: SourceFile, start: number, end: number): string[];
  /**
   * Every line of any text file of the index, fit to be shown, whatever its language. A file of settings has its keys
   * and none of its values. None when the file is gone or not a plain file.
   */
  showableLines(file: SourceFile): readonly string[];
  /** The lines that `lines` gives, as one text that still holds its secrets: for matching, never for showing. */
  textToMatch(file: SourceFile, start: number, end: number): string;
}
