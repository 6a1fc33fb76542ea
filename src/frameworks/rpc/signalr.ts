// SignalR: a client's `invoke` leads to the hub's method, and what a hub sends to the clients' handlers.

import type { Key } from "../../model/channels.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { keyOf, methodsOf, receive, registeredHandler } from "../shared/channels.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";

export const signalr: Framework = {
  id: "signalr",
  languages: [...SCRIPT_HOSTS, "csharp", "razor"],
  mayApply: (_, text) => /[sS]ignal[rR]|[hH]ubConnection|: Hub\b|\bClients\s*\./.test(text),
  read(file) {
    for (const hub of file.symbols) {
      if (!hub.supertypes.some((each) => /^Hub(?:<|$)/.test(file.text(each)))) continue;
      for (const method of methodsOf(file, hub)) {
        const head = file.text({ start: method.start, end: method.nameStart });
        const text = (/HubMethodName\("(\w+)"/.exec(head)?.[1] ?? method.name).toLowerCase();
        if (method.kind === "method" && /\bpublic\b/.test(head)) receive(file, "rpc", HUBS, method, { key: { text } });
      }
    }
    for (const call of file.calls) readCall(file, call);
  },
};

const HUBS = "signalr hub";
const CLIENTS = "signalr client";
const TO_CLIENTS = /\bClients\s*\.\w+(?:\(.*\))?$/s;

function readCall(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  const [first, second] = args;
  const owner = receiver ? file.text(receiver) : "";
  if (TO_CLIENTS.test(owner)) {
    // A typed hub's clients have a method for each message.
    const key = /^Send(?:Core)?Async$/.test(name) ? first && nameIn(file, first) : { text: name.toLowerCase() };
    if (key) file.send({ kind: "event", channel: CLIENTS, keys: [key] }, namePosition);
  } else if (first && /(?:connection|hub)[!?]?$/i.test(owner)) {
    if (/^(?:invoke|send|stream)(?:Async)?$/i.test(name))
      file.send({ kind: "rpc", channel: HUBS, keys: [nameIn(file, first)], isForOne: true }, namePosition);
    else if (/^on$/i.test(name))
      receive(file, "event", CLIENTS, registeredHandler(file, call, second, first), { key: nameIn(file, first) });
  }
}

/** SignalR ignores the case of names. */
function nameIn(file: FileView, range: TextRange): Key {
  const named = /^nameof\((?:\w+\.)*(\w+)\)$/.exec(file.text(range))?.[1];
  const key = named ? { text: named } : keyOf(file, range);
  return "text" in key ? { text: key.text.toLowerCase() } : key;
}
