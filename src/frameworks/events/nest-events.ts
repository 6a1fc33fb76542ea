// NestJS's event emitter, its CQRS buses and its microservice patterns.

import type { DeliveryKind, Key } from "../../model/channels.ts";
import type { FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratedWith, keyOf, methodsOf, receive, typeKeyOf } from "../shared/channels.ts";
import { itemsOf, literalOf, recordOf } from "../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const nestEvents: Framework = {
  id: "nest-events",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => /@nestjs\/(?:event-emitter|cqrs|microservices)|eventemitter2|\.eventEmitter\.emit/.test(text),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, RECEIVER)) {
      const { name, args } = decorator;
      const given = name.endsWith("Handler") ? args.positional : itemsOf(file, args.positional[0]);
      for (const each of given) {
        if (name === "OnEvent") receive(file, "event", "nest", symbol, { key: keyOf(file, each) });
        else if (name.endsWith("Pattern")) receive(file, "rpc", "nest pattern", symbol, { key: patternOf(file, each) });
        for (const method of name.endsWith("Handler") ? methodsOf(file, symbol, /^(?:execute|handle)$/) : [])
          receive(file, "event", "nest cqrs", method, { key: typeKeyOf(file, each) });
      }
    }
    for (const { name, receiver, args, namePosition } of file.calls) {
      for (const { calls, kind, channel, types, read } of SENDERS) {
        if (!receiver || !args[0] || !calls.test(name)) continue;
        const guard = { of: file.expressionAt(receiver), types };
        file.send({ kind, channel, keys: [read(file, args[0])], guard }, namePosition);
      }
    }
  },
};

interface Sender {
  readonly calls: RegExp;
  readonly kind: DeliveryKind;
  readonly channel: string;
  readonly types: readonly string[];
  read(file: FileView, range: TextRange): Key;
}

const RECEIVER = /^(?:OnEvent|(?:Message|Event)Pattern|(?:Command|Query|Events)Handler)$/;
const SENDERS: readonly Sender[] = [
  { calls: /^emit(?:Async)?$/, kind: "event", channel: "nest", types: ["EventEmitter2"], read: keyOf },
  {
    calls: /^(?:execute|publish|apply)$/,
    kind: "event",
    channel: "nest cqrs",
    types: ["*Bus", "AggregateRoot"],
    read: typeKeyOf,
  },
  {
    calls: /^(?:send|emit)$/,
    kind: "rpc",
    channel: "nest pattern",
    types: ["ClientProxy", "ClientKafka"],
    read: patternOf,
  },
];

/** A pattern is a name, or a record such as `{ cmd: "sum" }`. */
function patternOf(file: FileView, range: TextRange): Key {
  const { entries } = recordOf(file, range);
  if (entries.length === 0) return keyOf(file, range);
  const parts = entries.map(({ key, value }) => `${key}=${literalOf(file, value) ?? file.text(value)}`);
  return { text: parts.sort().join(" ") };
}
