// Functions and methods that a string names: `'Shop\Cart::total'` anywhere, and `'trim_all'` where a callable is taken.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { childrenOf } from "../shared/matches.ts";
import { rangeOf } from "../shared/nodes.ts";
import { groupRange, textOf } from "../shared/text.ts";

const QUOTED = /^["'](?:([\w\\]+)(?:::|\\+))?(\w+)["']$/d;
const QUOTED_METHOD_END = /::\w+["']/g;
const MAX_LENGTH = 300;

/** The position of the callable among the arguments of the functions that take one, WordPress's hooks included. */
const CALLABLE_POSITIONS = new Map(
  [
    `array_map call_user_func call_user_func_array forward_static_call forward_static_call_array function_exists header_register_callback
     is_callable ob_start register_shutdown_function set_error_handler set_exception_handler spl_autoload_register`,
    `array_all array_any array_filter array_find array_reduce array_walk array_walk_recursive iterator_apply pcntl_signal
     preg_replace_callback uasort uksort usort add_action add_filter add_shortcode remove_action remove_filter
     register_activation_hook register_deactivation_hook`,
  ].flatMap((names, position) => names.split(/\s+/).map((name) => [name, position] as const)),
);

/** The text proposes them, since a pattern would be tried on every string of a message catalogue. */
export function* quotedMethods({ node }: TextRange, text: string): Iterable<TokenMatch> {
  for (const { index, 0: end } of text.matchAll(QUOTED_METHOD_END)) {
    const string = node?.descendantForIndex(index, index + end.length);
    if (string?.type.endsWith("string")) yield* quotedCallable(rangeOf(string), text);
  }
}

/** What a standard function calls or looks up for its arguments. */
export function callableArgument(callee: string, args: TextRange | undefined, text: string): TokenMatch[] {
  const name = callee.replace(/^\\/, "");
  if (name === "count")
    return [{ captures: { implicit: args, value: childrenOf(args)[0] }, settings: { calls: "count" } }];
  if (name === "method_exists") {
    const [value, method] = childrenOf(args);
    const isName = method && QUOTED.test(textOf(text, method));
    return isName ? [{ captures: { "expr.member": method, value, name: method }, settings: { method: null } }] : [];
  }
  const position = CALLABLE_POSITIONS.get(name);
  const argument = position === undefined ? undefined : childrenOf(args)[position];
  return argument ? quotedCallable(argument, text) : [];
}

/** A name in a string starts at the root namespace, whatever the file imports. */
function quotedCallable(string: TextRange, text: string): TokenMatch[] {
  const found = string.end - string.start < MAX_LENGTH ? QUOTED.exec(textOf(text, string)) : undefined;
  if (!found) return [];
  const [value, name] = [groupRange(found, 1, string.start), groupRange(found, 2, string.start)];
  const member = {
    captures: { "expr.member": string, value, name },
    settings: { method: null, path: null, source: "" },
  };
  return value ? [{ captures: { "expr.path": value }, settings: { source: "" } }, member] : [member];
}
