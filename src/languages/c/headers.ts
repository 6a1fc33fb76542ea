// Tells which dialect a `.h` file holds.

import type { Language } from "../../model/language.ts";

const SIGNS = [
  ["objc", /^[ \t]*(?:@(?:interface|protocol|class|import)\b|#import\b|typedef NS_(?:ENUM|OPTIONS)\b)/m],
  ["metal", /^#include <metal_stdlib>/m],
  ["cuda", /^[\w \t]{0,40}\b__(?:global|device)__\s/m],
  [
    "cpp",
    /^[ \t]*(?:(?:inline )?namespace(?: [\w:]+)?\s{0,9}\{|template ?<|class \w[\w ]{0,99}(?:[:{;]|\r?$)|(?:public|private|protected):|using (?:namespace [\w:]+;|\w+ =)|#[ \t]*include ?<[a-z_]+>|struct \w+ ?: )|^\w[\w *&(,]{0,99}(?:\w::\w|\bconst \w+ ?&)|\bstd::\w|\) const ?[;{]/m,
  ],
  // A header of plain functions may show it only by a reference, a default argument or a modifier.
  ["cpp", /^[ \t]*(?:virtual|explicit|enum class) \w|[(,] ?const [\w:]+ ?& ?\w|\w& \w+[,)]|[\w*&] \w+ = [\w-]+\);/m],
] as const;

export function claimsHeaders(dialect: (typeof SIGNS)[number][0]): Language["claims"] {
  return { extensions: [".h"], matches: (text) => SIGNS.find(([, sign]) => sign.test(text))?.[0] === dialect };
}
