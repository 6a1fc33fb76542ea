// A queue or channel in a field: what puts something in leads to the function that takes it out.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import type { TextRange } from "../../model/language.ts";
import { receive } from "../shared/channels.ts";

export const queueFields: Framework = {
  id: "queue-fields",
  languages: ["java", "kotlin", "csharp", "python"],
  mayApply: (_, text) => QUEUE_TYPE.test(text),
  read(file) {
    const queues = new Set(file.symbols.filter((each) => holdsQueue(file, each)).map(({ name }) => name));
    for (const { name, receiver, namePosition } of queues.size > 0 ? file.calls : []) {
      const isPut = PUTS.test(name);
      if (!receiver || (!isPut && !TAKES.test(name))) continue;
      const member = file.memberAt(receiver);
      const queue = member?.object && /^(?:Writer|Reader)$/.test(member.name) ? member.object : receiver;
      if (!queues.has(/\w*$/.exec(file.text(queue))?.[0] ?? "")) continue;
      if (isPut) put(file, queue, namePosition);
      else take(file, queue);
    }
  },
};

export const goChannels: Framework = {
  id: "go-channels",
  languages: ["go"],
  mayApply: (_, text) => /\.\w+ <- |<-\w+\.\w|\bchan \w/.test(text) || RANGES_OVER_QUEUE.test(text),
  read(file) {
    const text = file.text(file.symbols[0] as SymbolView);
    const fieldsIn = (pattern: RegExp): TextRange[] =>
      Array.from(text.matchAll(pattern), ({ indices }) => ({
        start: indices?.[1]?.[0] ?? 0,
        end: indices?.[1]?.[1] ?? 0,
      }))
        // What stands in a comment or a string is no expression.
        .filter((range) => file.memberAt(range));
    for (const field of fieldsIn(SENDS_DATA)) put(file, field, field.start);
    for (const field of fieldsIn(RECEIVES)) take(file, field);
    const own = new Set(Array.from(text.matchAll(CHANNEL_FIELD), ([, name]) => name));
    const isChannel = (range: TextRange): boolean => own.has(file.memberAt(range)?.name);
    for (const field of fieldsIn(RANGES))
      if (isChannel(field) || RANGES_OVER_QUEUE.test(`range ${file.text(field)} {`)) take(file, field);
    // In `go worker.Run(pool.queue)`, the goroutine is likely to read the channel.
    for (const call of own.size > 0 ? file.calls : []) {
      if (file.text({ start: call.start - 3, end: call.start }) !== "go ") continue;
      for (const field of call.args.filter(isChannel)) {
        const key = { value: file.expressionAt(field) };
        receive(file, "job", channel, { of: file.calleeOf(call) }, { key, pulls: true, isGuess: true });
      }
    }
  },
};

const channel = "queue field";
/** Only queues between threads or tasks. A plain one is mostly the work list of one algorithm. */
const QUEUE_TYPE =
  /Blocking(?:Queue|Deque|Collection)<|Concurrent(?:Linked)?Queue<|\bChannel(?:<|\.Create)|\b(?:asyncio|queue|multiprocessing)\.\w*Queue\b/;
const PUTS =
  /^(?:offer(?:Last|First)?|put(?:_nowait)?|add(?:All|Last)?|send|trySend|Add|TryAdd|Enqueue|TryWrite|WriteAsync)$/;
const TAKES =
  /^(?:take(?:First)?|poll(?:First)?|drainTo|get(?:_nowait)?|receive(?:AsFlow|Catching)?|tryReceive|consume(?:Each|AsFlow)|Take|TryTake|TryDequeue|GetConsumingEnumerable|TryRead|ReadAsync|ReadAllAsync)$/;
/** `done <- true` and its kin only signal, and start no work. */
const SENDS_DATA = /\b(\w+(?:\.\w+)+) <- (?!struct\{\}|true\b|nil\b)/dg;
const RECEIVES = /<-(\w+(?:\.\w+)+)(?![\w(.[])/dg;
const RANGES = /\brange (\w+(?:\.\w+)+) \{/dg;
const RANGES_OVER_QUEUE = /range \w+\.\w*(?:[qQ]ueue|Q|[cC]han|Ch) \{/;
const CHANNEL_FIELD = /^\t(\w+) +(?:<-)?chan\b/gm;

function holdsQueue(file: FileView, { kind, type, value }: SymbolView): boolean {
  return KIND_CATEGORIES[kind] === "value" && [type, value].some((each) => each && QUEUE_TYPE.test(file.text(each)));
}

function put(file: FileView, queue: TextRange, position: number): void {
  file.send({ kind: "job", channel, keys: [{ value: file.expressionAt(queue) }] }, position);
}

function take(file: FileView, queue: TextRange): void {
  receive(file, "job", channel, file.symbolAround(queue.start), {
    key: { value: file.expressionAt(queue) },
    pulls: true,
  });
}
