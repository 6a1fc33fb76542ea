// A project's own bus or queue, known by its name and the verbs that are called on it. Both sides must use one object.

import type { Key } from "../../model/channels.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { classNamedBy, goReceiverOf, keyOf, receive, registeredHandler, typeKeyOf } from "../shared/channels.ts";
import { literalOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";

export const ownBuses: Framework = {
  id: "own-buses",
  languages: [...SCRIPT_HOSTS, "go", "python", "java", "kotlin", "csharp", "razor", "ruby", "php"],
  mayApply: (_, text) => MAY_APPLY.test(text),
  read(file) {
    for (const call of file.calls) if (call.receiver && call.args.length > 0) readCall(file, call, call.receiver);
    readPublishers(file);
  },
};

const MAY_APPLY =
  /ubscribe(?:To\w+|Async)?\(|(?:[bB]us|[bB]roker|[dD]ispatcher|[eE]mitter|[pP]ub[sS]ub|[qQ]ueue|[jJ]obs)(?:\.|->)(?:[pP]ublish|[eE]mit|[dD]ispatch|[eE]nqueue|[oO]n\b|[rR]egister|[cC]onsume|[hH]andle|[wW]ork|[lL]isten|[sS]end|[fF]ire)/;
const BUS = /(?:bus|broker|dispatcher|emitter|pubsub|queue|jobs)$/i;
const SENDS = /^(?:publish|emit|dispatch|enqueue|send|fire)(?:_?(?:async|event|job))?$/i;
const LISTENS = /^(?:subscribe|on|register|consume|handle|work|listen)(?:_?(?:async|handler|func|listener))?$/i;
/** On scripts' objects, these are read as an emitter's. */
const OF_EMITTER = /^(?:emit|emitAsync|publish|on|subscribe)$/;
const SUBSCRIBES = /^subscribe(?:To\w+|Async)?$/i;
const NOTIFIES = /^(?:publish|notify|emit|broadcast|dispatch)/i;
const KEYLESS = "subscribers";
const EVERYTHING = { text: "*" };

function readCall(file: FileView, call: CallView, receiver: TextRange): void {
  const { name, args, namePosition } = call;
  const [first, last] = [args[0], args.at(-1)] as [TextRange, TextRange];
  const isSending = SENDS.test(name);
  if (!isSending && !LISTENS.test(name) && !SUBSCRIBES.test(name)) return;
  const object = unwrapped(file, receiver);
  const isBus = BUS.test(file.text(object));
  const kind = /queue$|jobs$/i.test(file.text(object)) ? "job" : "event";
  // Go passes a context first.
  const topic = /^ctx$|^context\./.test(file.text(first)) ? args[1] : first;
  const key = isBus && topic ? topicOf(file, topic) : undefined;
  if (key && SCRIPT_HOSTS.includes(file.language) && OF_EMITTER.test(name) && kind === "event") return;
  const scope = file.expressionAt(object);
  if (isSending) {
    if (isBus && topic)
      file.send({ kind, channel: "own bus", keys: [key ?? typeKeyOf(file, topic)], scope }, namePosition);
  } else if (key && topic !== last) {
    receive(file, kind, "own bus", registeredHandler(file, call, last, topic), { key, scope });
  } else if (
    isBus ||
    /^subscribeTo/i.test(name) ||
    (SUBSCRIBES.test(name) && !file.functionAt(unwrapped(file, last)) && !file.callAt(last))
  ) {
    receive(file, kind, KEYLESS, registeredHandler(file, call, last), { key: EVERYTHING, under: { type: scope } });
  }
}

/** A text, a constant or a class. Anything else is a payload. */
function topicOf(file: FileView, range: TextRange): Key | undefined {
  const text = file.text(range);
  if (/\.class$|::class|^typeof\(/.test(text)) return { type: classNamedBy(file, range) };
  const isFixed = literalOf(file, range) !== undefined || /^(?:\w+(?:\.|::))*[A-Z]\w*$/.test(text);
  return isFixed ? keyOf(file, range) : undefined;
}

/** Where one type both takes subscribers and notifies, the latter is likely to run the former. */
function readPublishers(file: FileView): void {
  const methods = file.symbols.filter(
    (each) => each.function && (SUBSCRIBES.test(each.name) || NOTIFIES.test(each.name)),
  );
  const byOwner = Map.groupBy(methods, (each) => goReceiverOf(file, each) ?? (each.parent?.parent && each.parent.name));
  for (const [owner, own] of byOwner) {
    if (!owner || !own.some(({ name }) => SUBSCRIBES.test(name))) continue;
    for (const { index, name, nameStart } of own) {
      const sending = { channel: KEYLESS, keys: [EVERYTHING], under: { type: file.named(owner, nameStart, "type") } };
      if (NOTIFIES.test(name)) file.send({ kind: "event", ...sending, isGuess: true }, nameStart, index);
    }
  }
}
