// Evaluates `#[cfg]` for an ordinary build, to choose among namesakes: Linux, every feature, no tests.

import { groupsIn } from "../shared/manifests.ts";

const ENABLED =
  /^(?:unix|debug_assertions|feature=.*|target_os="linux"|target_family="unix"|target_pointer_width="64"|target_has_atomic.*|target_arch="x86_64"|target_endian="little"|panic="unwind")$/;
const TOKEN = /\w+\(|\)|\w+(?:="[^"]*")?/g;
const MAX_TOKENS = 200;
/** A comment, an attribute, or a word or metavariable, with `:item` if it is declared as one. */
const MACRO_TOKEN = /\/\/.*|#\[[^\]]*\]?|(\$?\w+)(\s*:\s*item\b)?/g;

export function holdsByDefault(header: string): boolean {
  return groupsIn(header.replace(/\s+/g, ""), /#\[cfg\((.*?)\)\]/g).every((condition) =>
    holds((condition.match(TOKEN) ?? []).slice(0, MAX_TOKENS).reverse()),
  );
}

/** Whether a macro emits its items only as `#[cfg(windows)] $item`, under a condition that does not hold. */
export function leavesItemsOut(definition: string): boolean {
  if (!definition.includes("#[cfg(")) return false;
  const items = new Set<string>();
  let attributes = "";
  let isEmitted = false;
  for (const [token, word, declaresItem] of definition.matchAll(MACRO_TOKEN)) {
    if (word === undefined) {
      // The condition of `#[cfg($meta)]` is the caller's.
      if (token.startsWith("#") && !token.includes("$")) attributes += token;
      continue;
    }
    if (declaresItem) items.add(word);
    else if (items.has(word) && holdsByDefault(attributes)) return false;
    else isEmitted ||= items.has(word);
    attributes = "";
  }
  return isEmitted;
}

/** Takes one condition off the end of `tokens`. */
function holds(tokens: string[]): boolean {
  const token = tokens.pop() ?? "";
  if (!token.endsWith("(")) return ENABLED.test(token);
  const parts: boolean[] = [];
  while (tokens.length > 0 && tokens.at(-1) !== ")") parts.push(holds(tokens));
  tokens.pop();
  return token === "not(" ? !parts[0] : token === "any(" ? parts.includes(true) : !parts.includes(false);
}
