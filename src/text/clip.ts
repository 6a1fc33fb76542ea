// Shortens text for an answer.

/** At most `length` UTF-16 units of `text`, then dots if it has more. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}...`;
}
