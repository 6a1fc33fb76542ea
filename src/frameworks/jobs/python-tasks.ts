// Celery, Huey, Dramatiq, RQ and their kin: `resize.delay()`, a task's name, or a function that is handed to a queue.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { decoratedWith, keyOf, receive, scheduled } from "../shared/channels.ts";
import { argumentsOf, literalOf, recordOf } from "../shared/literals.ts";

export const pythonTasks: Framework = {
  id: "python-tasks",
  languages: ["python"],
  mayApply: (_, text) => MAY_APPLY.test(text),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, TASK)) {
      if (/periodic|scheduled|repeat/.test(decorator.name)) scheduled(file, symbol);
      receive(file, "job", channel, symbol, { key: { symbol: symbol.index } });
      const given = literalOf(file, decorator.args.get("name"));
      for (const text of given ? [given] : defaultNames(file.path, symbol.name))
        receive(file, "job", NAMES, symbol, { key: { text } });
    }
    for (const call of file.calls) readCall(file, call);
    const hasSchedule = /beat_schedule/i.test(file.text(file.symbols[0] ?? { start: 0, end: 0 }));
    for (const entry of hasSchedule ? file.nodesOf("dictionary") : []) {
      const name = recordOf(file, entry).get("task");
      if (name) file.send({ kind: "job", channel: NAMES, keys: [keyOf(file, name)], isForOne: true }, name.start);
    }
  },
};

const channel = "python task";
const NAMES = "python task name";
const MAY_APPLY =
  /@(?:\w+\.)*(?:\w*task|actor|job|scheduled_job|repeat_every)\b|\.(?:delay|delay_on_commit|apply_async|si?|enqueue\w*|add_task|add_job|send_task|defer\w*|kiq)\(|async_task\(|beat_schedule|BEAT_SCHEDULE|dramatiq|(?:tasks|actors) import/;
const TASK = /^(?:(?:shared_|db_|periodic_|db_periodic_)?task|actor|job|scheduled_job|repeat_every)$/;
const ON_TASK =
  /^(?:delay(?:_on_commit)?|apply(?:_async)?|si?|signature|send(?:_with_options)?|schedule|enqueue|defer(?:_async)?|kiq)$/;
/** By the position of the function among the arguments. */
const TAKES_FUNCTION = new Map([
  ["enqueue", 0],
  ["enqueue_at", 1],
  ["enqueue_in", 1],
  ["add_task", 0],
  ["add_job", 0],
  ["async_task", 0],
]);

function readCall(file: FileView, { name, receiver, args, namePosition }: CallView): void {
  if (receiver && ON_TASK.test(name))
    file.send({ kind: "job", channel, keys: [{ value: file.expressionAt(receiver) }] }, namePosition);
  const position = TAKES_FUNCTION.get(name) ?? (name === "send_task" ? 0 : undefined);
  const given = position === undefined ? undefined : argumentsOf(file, args).positional[position];
  if (!given) return;
  if (name === "send_task") {
    file.send({ kind: "job", channel: NAMES, keys: [keyOf(file, given)], isForOne: true }, namePosition);
    return;
  }
  const isQueue = !receiver || /queue|^q$|rq|task|schedul|\bbg\b|background/i.test(file.text(receiver));
  file.send({ kind: "job", to: { of: file.expressionAt(given) }, isGuess: !isQueue }, namePosition);
}

/** A task is named by its module's path, which starts at a folder that one file cannot tell. */
function defaultNames(path: string, name: string): string[] {
  const parts = path.replace(/(?:\/__init__)?\.py$/, "").split("/");
  return parts.map((_, at) => [...parts.slice(at), name].join("."));
}
