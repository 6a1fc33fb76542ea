// MediatR, MassTransit and buses like them: sending a message leads to each class that declares itself a handler of its type.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { makerOf, methodsOf, receive, typeArgumentOf, typeKeyOf } from "../shared/channels.ts";

export const dotnetMessages: Framework = {
  id: "dotnet-messages",
  languages: ["csharp", "razor"],
  mayApply: (_, text) =>
    /(?:Handler|Consumer|HandleMessages)<|\.(?:Send|Publish|Dispatch)\w*[(<]|(?:Add|Raise|Queue|Register|Save)\w*Event\w*\(|[bB]us\.Invoke/.test(
      text,
    ),
  read(file) {
    for (const type of file.symbols) for (const supertype of type.supertypes) readHandler(file, type, supertype);
    for (const call of file.calls) readSender(file, call);
  },
};

const channel = ".net message";
const HANDLER =
  /^(?:[\w.]+\.)?(I?\w*(?:Request|Notification|Command|Query|Event|Message)Handler|IHandler?|IConsumer|IHandleMessages)</;
const SENDS = /^(?:Send|Publish|Dispatch|Invoke|CreateStream|SendLocal)(?:Async)?$/;
/** These keep a message for a bus that sends it later, as an aggregate or an outbox does. */
const KEEPS = /^(?:Add|Raise|Queue|Enqueue|Register|Publish|Save)\w*Event|^(?:Raise|Publish\w+)$/;
const BUSES = ["*Mediator", "*Sender", "*Publisher", "*Bus", "*Dispatcher", "*Endpoint", "*Context", "IMessageSession"];

function readHandler(file: FileView, type: SymbolView, supertype: TextRange): void {
  const name = HANDLER.exec(file.text(supertype))?.[1];
  const message = name && typeArgumentOf(supertype);
  if (!name || !message) return;
  const written = file.text(message);
  const methods = methodsOf(file, type, /(?:^|\.)(?:Handle|Consume|Execute)(?:Async|Event|EventAsync)?$/).filter(
    (method) => {
      const parameter = method.function?.parameters[0]?.type;
      return parameter && [written, `ConsumeContext<${written}>`].includes(file.text(parameter));
    },
  );
  const key = { type: file.expressionAt(message, "type") };
  for (const method of methods)
    receive(file, "event", channel, method, { key, takesNamesakes: name.includes("Integration") });
}

function readSender(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  const [message] = args;
  const isSent = receiver !== undefined && SENDS.test(name);
  if (!message || (!isSent && !KEEPS.test(name))) return;
  // The type argument of `Publish<Paid>(new { id })` is the message's, and that of `Send<bool>(close)` the reply's.
  const named = typeArgumentOf(call);
  const keys = [typeKeyOf(file, message), ...(named ? [{ type: file.expressionAt(named, "type") }] : [])];
  const guard = isSent ? { of: file.expressionAt(receiver), types: BUSES } : undefined;
  file.send({ kind: "event", channel, keys, guard, isGuess: !isSent }, namePosition);
  // The handler of an envelope, as `new Identified<Close, bool>(close, id)`, is likely to send on what it holds.
  const made = makerOf(file, message);
  const held = made?.isNew && typeArgumentOf(made);
  if (held)
    file.send(
      { kind: "event", channel, keys: [{ type: file.expressionAt(held, "type") }], guard, isGuess: true },
      namePosition,
    );
}
