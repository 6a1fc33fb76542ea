// The calls of one chain, as in `router.path("/a").methods("GET").handler(list)`, and those that wrap a value.

import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { givenValue } from "./literals.ts";
import { unwrapped } from "./nodes.ts";
import { perFile } from "./view.ts";

const MAX_WRAPPED = 16;
const nextCalls = perFile((file) => new Map(file.calls.map((call) => [callBefore(file, call), call])));

/** The call that this one is made on. */
export function callBefore(file: FileView, { receiver }: CallView): CallView | undefined {
  return receiver && file.callAt(unwrapped(file, receiver));
}

/** From the head of the chain up to this call. */
export function chainTo(file: FileView, call: CallView): CallView[] {
  const chain: CallView[] = [];
  for (let at: CallView | undefined = call; at; at = callBefore(file, at)) chain.push(at);
  return chain.reverse();
}

/** The calls that follow this one in its chain. */
export function chainAfter(file: FileView, call: CallView): CallView[] {
  const next = nextCalls(file);
  const chain: CallView[] = [];
  for (let at = next.get(call); at; at = next.get(at)) chain.push(at);
  return chain;
}

/** The arguments of the calls that make a value, outermost first: `log(router)` and `router` in `cors(log(router))`. */
export function wrappedIn(file: FileView, range: TextRange): TextRange[] {
  const values = [range];
  for (const value of values)
    if (values.length <= MAX_WRAPPED) values.push(...(file.callAt(givenValue(file, value))?.args ?? []));
  return values.slice(1);
}
