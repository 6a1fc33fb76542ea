// What one file shows of whether a call such as `store.get("/key", …)` is made on a router.

import type { CallView, FileView } from "../../model/framework.ts";
import { type Builder, ROUTER_NAME } from "./builder.ts";
import { givenValue, isRecord } from "./literals.ts";
import { labelOf } from "./targets.ts";

const PLAIN_NAME = /^[\w$.]{3,40}$/;
const ROUTER_WORD = /rout|group|express|hono|fastify|engine|app/i;

/** Whether the receiver is a literal, or an instance of a class that is no router. */
export function isOnOtherObject(builder: Builder, { receiver }: CallView): boolean {
  const { file } = builder;
  if (!receiver) return false;
  const value = givenValue(file, receiver);
  const isOther = file.callAt(value)?.isNew ? !builder.isRouter(value) : isRecord(file, value);
  return isOther && !file.isReassigned(receiver);
}

/** The name of an inline handler, which starts with its receiver when nothing here suggests a router. */
export function handlerLabel(file: FileView, call: CallView, path: string): string {
  const { receiver } = call;
  const name = receiver ? file.text(receiver) : "";
  if (!receiver || !PLAIN_NAME.test(name) || ROUTER_NAME.test(name)) return labelOf(call, path);
  const origin = file.originOf(receiver);
  const type = origin?.kind === "symbol" ? origin.symbol.type : origin?.type;
  const hints = [type, file.callAt(givenValue(file, receiver))?.callee];
  const isSuggested = hints.some((hint) => hint && ROUTER_WORD.test(file.text(hint)));
  return labelOf(isSuggested ? call : { name: `${name}.${call.name}` }, path);
}
