// Socket.IO: what a client emits leads to the server's listener, and the other way round.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { callBefore } from "../shared/chains.ts";
import { decoratedWith, keyOf, receive, registeredHandler } from "../shared/channels.ts";
import { literalOf } from "../shared/literals.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { perFile } from "../shared/view.ts";

export const socketIo: Framework = {
  id: "socket-io",
  languages: [...SCRIPT_HOSTS, "python"],
  mayApply: (_, text) =>
    /socket\.?io|@SubscribeMessage|(?:[sS]ocket(?:\(\)|\.current|\.value)?|\bs?io)[?!]?\s*\.(?:emit|on|once|to|in|timeout|broadcast|sockets)\b/.test(
      text,
    ),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, /^(?:SubscribeMessage|on|event)$/)) {
      if (decorator.name !== "SubscribeMessage" && !/^(?:sio|socketio)\./.test(file.text(decorator.head))) continue;
      const [name] = decorator.args.positional;
      receive(file, "event", "socket server", symbol, { key: name ? keyOf(file, name) : { text: symbol.name } });
    }
    for (const call of file.calls) if (/^(?:emit|emitWithAck|on|once)$/.test(call.name)) readCall(file, call);
  },
};

/** What streams, sockets and processes emit by themselves. */
export const STANDARD_EVENT =
  /^(?:data|end|error|close|finish|drain|readable|open|exit|message|ready|timeout|connect(?:ion|_error)?|disconnect(?:ing)?|reconnect\w*|listening|request|response|upgrade|secureConnect|lookup|line|change|click|load|abort(?:ed)?)$/;

type Side = "client" | "server";

const SOCKET = /(?:socket(?:io)?(?:\.current|\.value)?|\bs?io|\bsockets|\.broadcast|\.volatile)!?$/i;
/** Names that mean a socket only in a file that imports the library. */
const MAY_BE_SOCKET = /\b(?:server|client|nsp|namespace|wss?)$/i;
const NARROWS = /^(?:to|in|of|except|timeout|compress|on|once)$/;
const SIGNS: readonly (readonly [Side, RegExp])[] = [
  ["client", /["'](?:socket\.io-client|ngx-socket-io)["']/],
  [
    "server",
    /["'](?:socket\.io|@nestjs\/[\w-]+|express)["']|(?:import|from) (?:flask_)?socketio|\.broadcast\.|\bio\.(?:to|in|of)\(/,
  ],
  ["client", /from ["'](?:react|vue|svelte|solid-js|jotai|pinia|@angular\/core)["'/]/],
];
const PLACES: readonly (readonly [Side, RegExp])[] = [
  [
    "client",
    /\.(?:vue|svelte|[jt]sx)$|(?:^|\/)(?:client|frontend|web|webapp|ui|public|static|components|pages|mixins)\//,
  ],
  ["server", /(?:^|\/)(?:server|backend|api)[/.]/],
];

const wholeOf = perFile((file) => {
  const text = file.text(file.symbols[0] as TextRange);
  const side = (SIGNS.find(([, sign]) => sign.test(text)) ?? PLACES.find(([, place]) => place.test(file.path)))?.[0];
  return { side, importsLibrary: /["']socket\.io(?:-client)?["']/.test(text) };
});

export function isOnSocket(file: FileView, call: CallView): boolean {
  let first = call;
  for (let before = callBefore(file, first); before && NARROWS.test(before.name); before = callBefore(file, first))
    first = before;
  if (!first.receiver) return false;
  const name = callBefore(file, first)?.name ?? file.text(first.receiver);
  return SOCKET.test(name) || (MAY_BE_SOCKET.test(name) && wholeOf(file).importsLibrary);
}

function readCall(file: FileView, call: CallView): void {
  const [name, listener] = call.args;
  if (!name || !isOnSocket(file, call)) return;
  const text = literalOf(file, name) ?? "";
  if (STANDARD_EVENT.test(text) && text !== "message") return;
  const key = keyOf(file, name);
  const { side } = wholeOf(file);
  const isGuess = side === undefined;
  const handler = call.name.startsWith("on") && listener ? registeredHandler(file, call, listener, name) : undefined;
  for (const own of side ? [side] : ["client", "server"]) {
    const channel = `socket ${own === "client" ? "server" : "client"}`;
    if (call.name.startsWith("emit")) file.send({ kind: "event", channel, keys: [key], isGuess }, call.namePosition);
    else receive(file, "event", `socket ${own}`, handler, { key, isGuess });
  }
}
