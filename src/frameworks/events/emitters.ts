// Event emitters in scripts: `bus.emit("paid")` leads to each `bus.on("paid", …)` of the same object. Also custom DOM events.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { callBefore } from "../shared/chains.ts";
import { keyOf, makerOf, receive, registeredHandler } from "../shared/channels.ts";
import { itemsOf, literalOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { isOnSocket, STANDARD_EVENT } from "./socket-io.ts";

export const emitters: Framework = {
  id: "emitters",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) =>
    /\.\$?(?:emit|emitAsync|on|once|addListener|publish)\(|[bB]us\.subscribe\(|CustomEvent|EventListener\(\s*(?:[A-Z]|["'][a-z]+[-:._A-Z])/.test(
      text,
    ),
  read(file) {
    for (const call of file.calls) {
      if (SENDS.test(call.name) || LISTENS.test(call.name)) readEmitter(file, call);
      else if (call.name === "dispatchEvent" || call.name === "addEventListener") readDom(file, call);
    }
  },
};

const SENDS = /^(?:\$?emit|emitAsync|publish)$/;
const LISTENS = /^(?:\$?on|\$?once|addListener|subscribe)$/;
const BUS_NAME = /bus|emitter|events?$|hub$|mitt|pubsub/i;
/** Those of other frameworks, and the process, which only its runtime makes emit. */
const OTHER_OBJECT = /(?:ipcMain|ipcRenderer|process|\$)$|^\$\(|^jQuery/;
const GLOBAL_TARGET = /^(?:window|document|globalThis|self|document\.body)$/;

function readEmitter(file: FileView, call: CallView): void {
  const [name, listener] = call.args;
  const object = objectOf(file, call);
  if (!name || !object || OTHER_OBJECT.test(file.text(object)) || isOnSocket(file, call)) return;
  const isBus = BUS_NAME.test(file.text(object));
  if (!isBus && /^(?:publish|subscribe)$/.test(call.name)) return;
  const scope = file.expressionAt(object);
  if (SENDS.test(call.name)) {
    // A component's own `this.$emit` goes to its parent's template.
    if (call.name !== "$emit" || file.text(object) !== "this")
      file.send({ kind: "event", channel: "emitter", keys: [keyOf(file, name)], scope }, call.namePosition);
    return;
  }
  for (const each of listener ? itemsOf(file, name) : []) {
    // Most of these are on a library's streams, and their lambdas are better left to the function around them.
    if (!isBus && STANDARD_EVENT.test(literalOf(file, each) ?? "")) continue;
    receive(file, "event", "emitter", registeredHandler(file, call, listener, each), { key: keyOf(file, each), scope });
  }
}

/** `on` returns its emitter, so calls may be chained. */
function objectOf(file: FileView, call: CallView): TextRange | undefined {
  let first = call;
  for (let before = callBefore(file, first); before && LISTENS.test(before.name); before = callBefore(file, first))
    first = before;
  return first.receiver && unwrapped(file, first.receiver);
}

/** An event on an element may not bubble to the listener, so only those on the window or the document are certain. */
function readDom(file: FileView, call: CallView): void {
  const [first, listener] = call.args;
  const name = call.name === "dispatchEvent" ? makerOf(file, first)?.args[0] : first;
  const text = literalOf(file, name);
  if (!name || (text !== undefined && /^(?:[a-z]+|DOM\w+)$/.test(text))) return;
  const key = keyOf(file, name);
  const isGuess = call.receiver !== undefined && !GLOBAL_TARGET.test(file.text(call.receiver));
  if (call.name === "dispatchEvent")
    file.send({ kind: "event", channel: "dom", keys: [key], isGuess }, call.namePosition);
  else if (text !== undefined || /^[A-Z]/.test(file.text(name)))
    receive(file, "event", "dom", registeredHandler(file, call, listener, name), { key, isGuess });
}
