// Spring's application events and listeners of brokers, and the event buses of Guava and Android.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import {
  classNamedBy,
  type Decorated,
  decoratedWith,
  keyOf,
  methodsOf,
  parameterKeyOf,
  receive,
  typeKeyOf,
} from "../shared/channels.ts";
import { itemsOf } from "../shared/literals.ts";

export const jvmEvents: Framework = {
  id: "jvm-events",
  languages: ["java", "kotlin"],
  mayApply: (_, text) =>
    /@\w*(?:Event|Module|Kafka|Rabbit|Jms|Sqs)Listener|ApplicationListener<|publishEvent|registerEvent|@Subscribe|EventBus|(?:Kafka|Rabbit|Amqp|Jms|Sqs)Template/.test(
      text,
    ),
  read(file) {
    for (const each of decoratedWith(file, LISTENER)) readListener(file, each);
    for (const type of file.symbols) {
      if (!type.supertypes.some((each) => file.text(each).includes("ApplicationListener"))) continue;
      for (const method of methodsOf(file, type, /^onApplicationEvent$/))
        receive(file, "event", "spring", method, { key: parameterKeyOf(file, method) });
    }
    for (const call of file.calls) readSender(file, call);
  },
};

const LISTENER =
  /^(?:(?:Transactional)?EventListener|ApplicationModuleListener|Subscribe|(?:Kafka|Rabbit|Jms|Sqs)Listener)$/;
const BROKERS = [
  { channel: "Kafka", types: ["KafkaTemplate", "KafkaOperations"] },
  { channel: "Rabbit", types: ["RabbitTemplate", "AmqpTemplate"] },
  { channel: "Jms", types: ["JmsTemplate"] },
  { channel: "Sqs", types: ["SqsTemplate"] },
];

function readListener(file: FileView, { symbol, decorator: { name, args } }: Decorated): void {
  const broker = BROKERS.find(({ channel }) => name.startsWith(channel));
  const given = itemsOf(file, args.get("topics", "queues", "destination", "classes", "value") ?? args.positional[0]);
  const keys = given.map((each) => (broker ? keyOf(file, each) : { type: classNamedBy(file, each) }));
  const channel = broker?.channel ?? (name === "Subscribe" ? "event bus" : "spring");
  for (const key of keys.length > 0 ? keys : [broker ? undefined : parameterKeyOf(file, symbol)])
    receive(file, "event", channel, symbol, { key });
}

function readSender(file: FileView, { name, receiver, args, namePosition }: CallView): void {
  const [first] = args;
  if (!first) return;
  if (name === "publishEvent" || name === "registerEvent") {
    const isGuess = name === "registerEvent";
    file.send({ kind: "event", channel: "spring", keys: [typeKeyOf(file, first)], isGuess }, namePosition);
  } else if (receiver && /^post(?:Sticky)?$/.test(name)) {
    const isGuess = !/bus/i.test(file.text(receiver));
    file.send({ kind: "event", channel: "event bus", keys: [typeKeyOf(file, first)], isGuess }, namePosition);
  } else if (receiver && args.length > 1 && /^(?:send|convertAndSend)$/.test(name)) {
    for (const { channel, types } of BROKERS) {
      // With an exchange, the routing key need not be the name of a queue.
      const isRouted = channel === "Rabbit" && args.length > 2;
      const keys = [keyOf(file, (isRouted && args[1]) || first)];
      const guard = { of: file.expressionAt(receiver), types };
      file.send({ kind: "event", channel, keys, guard, isGuess: isRouted }, namePosition);
    }
  }
}
