// Eloquent's model events: saving or deleting a model leads to its observers, and to the closures of its `booted`.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { classNamedBy, decoratedWith, receive, registeredHandler, typeAround } from "../shared/channels.ts";
import { itemsOf } from "../shared/literals.ts";
import { methodOf } from "../shared/names.ts";

export const eloquent: Framework = {
  id: "eloquent",
  languages: ["php"],
  mayApply: (_, text) =>
    /ObservedBy|::observe\(|(?:static|self)::(?:creat|updat|sav|delet)|->(?:save|delete)\(\)|->update\(|::(?:create|firstOrCreate|updateOrCreate)\(/.test(
      text,
    ),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, /^ObservedBy$/))
      observe(file, file.symbol(symbol.index), decorator.args.positional[0]);
    for (const call of file.calls) readCall(file, call);
  },
};

/** The calls that each event follows. */
const CAUSES = new Map([
  ["creat", ["save", "create"]],
  ["updat", ["save", "update"]],
  ["sav", ["save", "create", "update"]],
  ["delet", ["delete"]],
]);
const EVENT = /^(creat|updat|sav|delet)(?:ing|ed)$/;

function readCall(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  if (!receiver) return;
  const written = file.text(receiver);
  const own = /^(?:static|self)$/.test(written) ? typeAround(file, call.start) : undefined;
  const isStatic = file.text({ start: receiver.end, end: namePosition }).includes("::");
  const model = (): ExpressionId =>
    own ? file.symbol(own.index) : isStatic ? classNamedBy(file, receiver) : file.expressionAt(receiver);
  if (isStatic && name === "observe") observe(file, model(), args[0]);
  else if (isStatic && EVENT.test(name)) listen(file, model(), name, registeredHandler(file, call, args[0]));
  else if (isStatic ? /^(?:create|firstOrCreate|updateOrCreate)$/.test(name) : /^(?:save|update|delete)$/.test(name)) {
    const cause = isStatic ? (name === "updateOrCreate" ? "save" : "create") : name;
    file.send({ kind: "callback", channel: `eloquent ${cause}`, keys: [{ type: model() }] }, namePosition);
  }
}

function observe(file: FileView, model: ExpressionId, observers: TextRange | undefined): void {
  for (const observer of itemsOf(file, observers)) {
    for (const event of [...CAUSES.keys()].flatMap((stem) => [`${stem}ing`, `${stem}ed`])) {
      const of = methodOf(file, classNamedBy(file, observer), event);
      // The observer's own file shows nothing that would keep its methods from being taken for unused.
      file.refer("references", of, observer.start);
      listen(file, model, event, { of });
    }
  }
}

function listen(file: FileView, type: ExpressionId, event: string, handler: Target | undefined): void {
  const stem = EVENT.exec(event)?.[1] ?? "";
  for (const cause of CAUSES.get(stem) ?? []) {
    // Whether `save` creates or updates is not known.
    const isGuess = cause === "save" && stem !== "sav";
    receive(file, "callback", `eloquent ${cause}`, handler, { key: { type }, isGuess });
  }
}
