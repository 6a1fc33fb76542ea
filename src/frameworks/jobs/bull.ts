// Bull and BullMQ, plain or through NestJS: adding to a queue leads to its worker, or to the processor of the job's name.

import type { Key } from "../../model/channels.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratedWith, keyOf, makerOf, methodsOf, receive, registeredHandler } from "../shared/channels.ts";
import { itemsOf, literalOf, recordOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { calleeIn } from "../shared/targets.ts";

export const bull: Framework = {
  id: "bull",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) =>
    /["'/]bull(?:mq)?["']|ueue\w*(?:\(\))?\s*\??\.(?:add|process)/.test(text) || NAMED_JOB.test(text),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, /^(?:InjectQueue|Processor|OnWorkerEvent|OnQueue\w+)$/)) {
      const key = nameIn(file, decorator.args.positional[0]);
      if (decorator.name.startsWith("On")) receive(file, "event", channel, symbol);
      else if (key && decorator.name === "InjectQueue")
        file.mark({ type: "handle", channel, symbol: symbol.index, key });
      else readProcessor(file, symbol, key);
    }
    for (const symbol of file.symbols) {
      const key = queueMadeBy(file, symbol.value ?? symbol.function?.results[0]);
      if (key) file.mark({ type: "handle", channel, symbol: symbol.index, key });
    }
    for (const call of file.calls) readCall(file, call);
    if (NAMED_JOB.test(file.text(file.symbols[0] as TextRange))) readJobRecords(file);
  },
};

const channel = "bull";
/** The key of a worker that takes every job of its queue. */
const ANY_JOB = { text: "*" };
const PACKAGE = /^bull(?:mq)?$/;
const NAMED_JOB = /\bname:\s+[\w.]*(?:JOB|Job)/;

function readProcessor(file: FileView, type: SymbolView, given: Key | undefined): void {
  const queue = given ?? { text: "default" };
  for (const method of methodsOf(file, type, /^process$/))
    receive(file, "job", channel, method, { key: ANY_JOB, under: queue });
  for (const { symbol, decorator } of decoratedWith(file, /^Process$/)) {
    if (symbol.parent !== type) continue;
    const key = nameIn(file, decorator.args.positional[0]);
    receive(file, "job", channel, symbol, key ? { key, under: queue } : { key: ANY_JOB, under: queue });
    if (key) receive(file, "job", `${channel} record`, symbol, { key });
  }
}

function readCall(file: FileView, call: CallView): void {
  const [first, second] = call.args;
  if (!first) return;
  if (call.isNew && call.name === "Worker" && calleeIn(file, call, PACKAGE) !== undefined)
    receive(file, "job", channel, registeredHandler(file, call, second, first), {
      key: ANY_JOB,
      under: keyOf(file, first),
    });
  if (!call.receiver || !/^(?:add|addBulk|upsertJobScheduler|process)$/.test(call.name)) return;
  const made = queueMadeBy(file, call.receiver);
  const holder = unwrapped(file, call.receiver);
  const getter = file.callAt(holder);
  const queue = made ?? { value: getter ? file.calleeOf(getter) : file.expressionAt(holder) };
  if (call.name !== "process") {
    const names =
      call.name === "addBulk" ? itemsOf(file, first).map((job) => recordOf(file, job).get("name")) : [first];
    for (const name of names) {
      const keys = [...(name ? [keyOf(file, name)] : []), ANY_JOB];
      file.send({ kind: "job", channel, keys, under: queue }, call.namePosition);
    }
  } else if (made || /queue/i.test(file.text(holder))) {
    const isNamed = call.args.length > 1 && !/^\d+$/.test(file.text(first));
    const handler = registeredHandler(file, call, call.args.at(-1), isNamed ? first : undefined);
    receive(
      file,
      "job",
      channel,
      handler,
      isNamed ? { key: keyOf(file, first), under: queue } : { key: ANY_JOB, under: queue },
    );
  }
}

/** A wrapper is handed `{ name: RESIZE_JOB, data }`. That it reaches a queue is likely, and not proven. */
function readJobRecords(file: FileView): void {
  for (const record of file.nodesOf("object")) {
    const { get } = recordOf(file, record);
    const name = get("data") && get("name");
    if (!name || literalOf(file, name) === "") continue;
    file.send({ kind: "job", channel: `${channel} record`, keys: [keyOf(file, name)], isGuess: true }, name.start);
  }
}

function queueMadeBy(file: FileView, range: TextRange | undefined): Key | undefined {
  const call = makerOf(file, range);
  const isQueue = call?.args[0] && /^(?:Queue|Bull)$/.test(call.name) && calleeIn(file, call, PACKAGE) !== undefined;
  return isQueue ? keyOf(file, call.args[0] as TextRange) : undefined;
}

/** A decorator takes a name, or options that may hold one. */
function nameIn(file: FileView, argument: TextRange | undefined): Key | undefined {
  const name = argument && (file.is(argument, "record") ? recordOf(file, argument).get("name") : argument);
  return name && keyOf(file, name);
}
