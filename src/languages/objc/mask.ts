// Hides the annotations of Apple's headers, and turns their enum macros into enums.

import { asAttribute } from "../c/mask.ts";
import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";

const ENUM = /^(?:NS|CF)_(?:CLOSED_|ERROR_)?(?:ENUM|OPTIONS)$/;
const QUALIFIER =
  /^(?:__(?:weak|strong|block|kindof|unused|autoreleasing|unsafe_unretained|bridge\w*|nullable|nonnull|co(?:ntra)?variant)|_Nullable\w*|_Nonnull|_Null_unspecified|IBOutlet|IBInspectable)$/;
const ANNOTATION = /^(?:NS_|API_|UI_APPEARANCE_|DEPRECATED_|IB_DESIGNABLE|IBOutletCollection|__deprecated)/;
/** These stand for a type or a storage class, or the general rules place them better. */
const NO_ANNOTATION = /^NS_(?:INLINE|ASSUME_|HEADER_)/;

export function annotations({ texts, starts, partners }: Tokens): Rewrite[] {
  const rewrites: Rewrite[] = [];
  const startOf = (at: number): number => starts[at] as number;
  const endOf = (at: number): number => startOf(at) + (texts[at] as string).length;
  texts.forEach((text, at) => {
    if (startOf(at) < (rewrites.at(-1)?.start ?? 0) + (rewrites.at(-1)?.text.length ?? 0)) return;
    const last = (texts[at + 1] === "(" && partners.get(at + 1)) || at;
    if (ENUM.test(text) && last > at + 2 && texts[last + 1] === "{") {
      const start = startOf(texts[at - 1] === "typedef" ? at - 1 : at);
      rewrites.push({ start, text: "enum".padEnd(startOf(last - 1) - start) }, blank(startOf(last), endOf(last)));
    } else if (QUALIFIER.test(text)) {
      rewrites.push(blank(startOf(at), endOf(at)));
    } else if (
      ANNOTATION.test(text) &&
      !NO_ANNOTATION.test(text) &&
      !ENUM.test(text) &&
      isBesideDeclaration(texts, at, last)
    ) {
      rewrites.push((texts[last + 1]?.[0] === "@" ? asAttribute : blank)(startOf(at), endOf(last)));
    } else if (
      /^[A-Z]+_[A-Z\d_]+$/.test(text) &&
      texts[at - 2] === ")" &&
      /^(?!return$)\w/.test(texts[at - 1] ?? "") &&
      (texts[last + 1] === ";" || texts[last + 1] === "{")
    ) {
      // After the last name of a method.
      rewrites.push(blank(startOf(at), endOf(last)));
    }
  });
  return rewrites;
}

/** A constant with such a name follows an operator or a bracket instead. */
function isBesideDeclaration(texts: readonly string[], at: number, last: number): boolean {
  const previous = texts[at - 1] ?? ";";
  return (
    previous !== "return" && previous !== "case" && (/^[\w);}.@]/.test(previous) || /^\w/.test(texts[last + 1] ?? ""))
  );
}
