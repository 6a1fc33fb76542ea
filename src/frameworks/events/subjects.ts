// An RxJS subject in a field: `next` leads to what subscribes to it, or to the observable that shows it.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { chainTo } from "../shared/chains.ts";
import { makerOf, receive, registeredHandler, typeAround } from "../shared/channels.ts";
import { recordOf } from "../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const subjects: Framework = {
  id: "subjects",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes(".subscribe(") || /Subject\b/.test(text) || text.includes("$.next("),
  read(file) {
    // `items$ = this.items.asObservable()` is a second name for `items`.
    const shown = Map.groupBy(
      file.symbols.filter(({ kind, value }) => kind === "field" && makerOf(file, value)?.name === "asObservable"),
      ({ value, parent }) => `${parent?.index} ${file.text(makerOf(file, value)?.receiver ?? { start: 0, end: 0 })}`,
    );
    for (const call of file.calls) {
      const { name, receiver, args, namePosition } = call;
      if (name === "subscribe") readSubscription(file, call);
      if (name !== "next" || !receiver || (args.length === 0 && /destroy|unsub/i.test(file.text(receiver)))) continue;
      const guard = { of: file.expressionAt(receiver), types: ["*Subject"] };
      const owner = typeAround(file, namePosition);
      const others = (shown.get(`${owner?.index} ${file.text(receiver)}`) ?? []).map(({ index }) => ({
        symbol: index,
      }));
      for (const key of [{ value: guard.of }, ...others])
        file.send({ kind: "event", channel, keys: [key], guard }, namePosition);
    }
  },
};

const channel = "subject";

function readSubscription(file: FileView, call: CallView): void {
  const chain = chainTo(file, call);
  const subject = chain.every(({ name }) => /^(?:pipe|subscribe|asObservable)$/.test(name))
    ? chain[0]?.receiver
    : undefined;
  const name = subject && file.memberAt(subject)?.name;
  const [observer] = call.args;
  if (!subject || !name || !observer || !/\$$|subject/i.test(name)) return;
  const next = recordOf(file, observer).get("next") ?? observer;
  const handler = registeredHandler(file, { name: `${name}.subscribe`, namePosition: call.namePosition }, next);
  receive(file, "event", channel, handler, { key: { value: file.expressionAt(subject) } });
}
