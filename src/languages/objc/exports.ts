// Turns the macros by which React Native exports a module into the declarations that they stand for.

import { GENERATED_NAME } from "../c/generated.ts";
import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";

const LONE = /^RCT_(?:EXPORT_(?:PRE_REGISTERED_)?MODULE\w*|(?:EXPORT|REMAP)_(?:VIEW|SHADOW)_PROPERTY)$/;
const EXTERN_MODULE = /^RCT_EXTERN_(?:REMAP_)?MODULE$/;
const EXTERN_METHOD = /^_?RCT_EXTERN_\w*METHOD$/;
/** Its first argument is a type. The other macros with a body are named after their first word. */
const TYPED_METHOD = "RCT_EXPORT_SYNCHRONOUS_TYPED_METHOD";

export function exportedMethods({ texts, starts, partners }: Tokens): Rewrite[] {
  const startOf = (at: number): number => starts[at] as number;
  return texts.flatMap((text, at): Rewrite[] => {
    const close = /^_?RCT_/.test(text) && texts[at + 1] === "(" ? partners.get(at + 1) : undefined;
    if (close === undefined) return [];
    const hasSemicolon = texts[close + 1] === ";";
    if (LONE.test(text)) return [blank(startOf(at), startOf(hasSemicolon ? close + 1 : close) + 1)];
    // A category, as in `@interface Calendar (NSObject)`.
    if (EXTERN_MODULE.test(text) && texts[close - 2] === ",")
      return [blank(startOf(at), startOf(close - 3)), { start: startOf(close - 2), text: "(" }];
    if (text !== TYPED_METHOD && texts[close + 1] === "{")
      return [{ start: startOf(at), text: `T ${GENERATED_NAME}(`.padEnd(startOf(close) - startOf(at)) }];
    if (!EXTERN_METHOD.test(text) && text !== TYPED_METHOD) return [];
    const comma = text.includes("REMAP") || text === TYPED_METHOD ? texts.indexOf(",", at) : -1;
    const head = "-".padEnd(startOf(comma > at && comma < close ? comma : at + 1) + 1 - startOf(at));
    const end = text === TYPED_METHOD || hasSemicolon ? " " : ";";
    return [
      { start: startOf(at), text: head },
      { start: startOf(close), text: end },
    ];
  });
}
