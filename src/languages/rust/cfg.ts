// Evaluates `#[cfg]` for an ordinary build, to choose among namesakes: Linux, every feature, no tests.

import { groupsIn } from "../shared/manifests.ts";

const ENABLED =
  /^(?:unix|debug_assertions|feature=.*|target_os="linux"|target_family="unix"|target_pointer_width="64"|target_has_atomic.*|target_arch="x86_64"|target_endian="little"|panic="unwind")$/;
const TOKEN = /\w+\(|\)|\w+(?:="[^"]*")?/g;
const MAX_TOKENS = 200;

export function holdsByDefault(header: string): boolean {
  return groupsIn(header.replace(/\s+/g, ""), /#\[cfg\((.*?)\)\]/g).every((condition) =>
    holds((condition.match(TOKEN) ?? []).slice(0, MAX_TOKENS).reverse()),
  );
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
