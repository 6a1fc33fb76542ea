// Django's and Blinker's signals: `paid.send()` leads to its receivers, and saving a model to those of `post_save`.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { decoratedWith, receive, typeKeyOf } from "../shared/channels.ts";
import { argumentsOf, itemsOf } from "../shared/literals.ts";

export const djangoSignals: Framework = {
  id: "django-signals",
  languages: ["python"],
  mayApply: (_, text) => /@receiver|[sS]ignal|\.save\(|\.delete\(\)|\.objects\.\w*create\(/.test(text),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, /^(?:receiver|connect)$/)) {
      const { name, args, head } = decorator;
      const signals = name === "receiver" ? itemsOf(file, args.positional[0]) : [file.memberAt(head)?.object];
      for (const signal of signals) if (signal) connect(file, signal, symbol, args.get("sender"));
    }
    for (const call of file.calls) readCall(file, call);
  },
};

const channel = "signal";
const MODEL_SIGNAL = /(?:^|\.)(?:pre|post)_(save|delete)$/;

function connect(file: FileView, signal: TextRange, handler: Target | SymbolView, sender: TextRange | undefined): void {
  const action = MODEL_SIGNAL.exec(file.text(signal))?.[1];
  if (action) receive(file, "event", `model ${action}`, handler, { key: sender && typeKeyOf(file, sender) });
  // Whether the sender is the one that this receiver asks for is not followed.
  else
    receive(file, "event", channel, handler, {
      key: { value: file.expressionAt(signal) },
      isGuess: sender !== undefined,
    });
}

function readCall(file: FileView, { name, receiver, args, namePosition }: CallView): void {
  if (!receiver) return;
  if (name === "connect") {
    const { positional, get } = argumentsOf(file, args);
    const handler = positional[0] ?? get("receiver");
    if (handler) connect(file, receiver, { of: file.expressionAt(handler) }, get("sender") ?? positional[1]);
  } else if (/^a?send(?:_robust)?$/.test(name)) {
    file.send({ kind: "event", channel, keys: [{ value: file.expressionAt(receiver) }] }, namePosition);
  } else if (name === "save" || name === "delete") {
    file.send({ kind: "event", channel: `model ${name}`, keys: [typeKeyOf(file, receiver)] }, namePosition);
  } else if (/^(?:get_or_|update_or_)?create$/.test(name)) {
    const model = file.memberAt(receiver)?.name === "objects" ? file.memberAt(receiver)?.object : undefined;
    if (model) file.send({ kind: "event", channel: "model save", keys: [typeKeyOf(file, model)] }, namePosition);
  }
}
