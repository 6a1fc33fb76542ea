// The functions, types and modules that an attribute hands to a derive macro, such as `#[serde(default = "port")]`.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange } from "../shared/text.ts";

/** These hold conditions and prose. */
const WITHOUT_CODE = /^(?:cfg|doc|allow|warn|deny|expect|deprecated|link|target_feature|stable|unstable)$/;
/** `key = "a::b"`, `key = a::b`, `key = a::b(…)` or `custom(a::b)`. Other strings are matched so that they are passed over. */
const SETTING =
  /\b(\w+)(?:\s*=|(?<=\bcustom)\()\s*(?:"([\w:]+)"|([A-Za-z_][\w:]*)(?![\w:]|\s*[=!])(\()?)|"(?:[^"\\]|\\.)*"/dgs;
/** The keys whose string is a path, in any attribute. */
const PATH_KEY = /_with$|_fn$|^skip_serializing_if$|^(?:function|custom)$/;
/** Elsewhere these may hold a plain value. */
const SERDE_PATH_KEY = /^(?:default|with|getter|from|try_from|into|remote)$/;
const SERDE = /\b(?:serde|schemars|darling)\s*\(/;

export function namedInAttribute(list: Node): TokenMatch[] {
  const attribute = list.parent as Node;
  const { text, startIndex } = attribute;
  if (WITHOUT_CODE.test(text.slice(0, list.startIndex - startIndex))) return [];
  const isSerde = SERDE.test(text);
  return [...text.matchAll(SETTING)].flatMap((match): TokenMatch[] => {
    const [, key = "", , bare, opensCall] = match;
    const path = groupRange(match, bare ? 3 : 2, startIndex);
    if (!path || !(bare || PATH_KEY.test(key) || (isSerde && SERDE_PATH_KEY.test(key)))) return [];
    const named: TokenMatch = { captures: { "expr.path": path } };
    if (opensCall) return [named, { captures: { "expr.call": { start: path.start, end: path.end + 1 }, value: path } }];
    return isSerde && key === "with" && !bare ? [named, ...functionsOfModule(path)] : [named];
  });
}

/** `with = "dates"` uses `dates::serialize` and `dates::deserialize`. Each takes one of the quotes as its place. */
function functionsOfModule(module: TextRange): TokenMatch[] {
  const { start, end } = module;
  return [
    {
      captures: { "expr.member": { start: start - 1, end }, value: module, name: { start: start - 1, end: start } },
      settings: { name: "serialize", path: null },
    },
    {
      captures: { "expr.member": { start, end: end + 1 }, value: module, name: { start: end, end: end + 1 } },
      settings: { name: "deserialize", path: null },
    },
  ];
}
