// Electron's IPC and Tauri's commands and events, between a desktop application's window and its host process.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratedWith, keyOf, receive, registeredHandler } from "../shared/channels.ts";
import { isRecord, literalOf, recordOf } from "../shared/literals.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { calleeIn, targetOf } from "../shared/targets.ts";

export const electron: Framework = {
  id: "electron",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) =>
    /ipcMain|ipcRenderer|webContents\??\.send|contextBridge|window\.\w*(?:[aA][pP][iI]|[eE]lectron|[bB]ridge|[dD]esktop|ipc)/.test(
      text,
    ),
  read(file) {
    for (const call of file.calls) {
      readContextBridge(file, call);
      const [name, listener] = call.args;
      const written = call.receiver && `${/\w*$/.exec(file.text(call.receiver))?.[0]}.${call.name}`;
      const way = written && name && WAYS.find(({ sends, listens }) => sends.test(written) || listens.test(written));
      if (!way) continue;
      const { kind, channel } = way;
      if (way.sends.test(written)) file.send({ kind, channel, keys: [keyOf(file, name)] }, call.namePosition);
      else receive(file, kind, channel, registeredHandler(file, call, listener, name), { key: keyOf(file, name) });
    }
  },
};

export const tauri: Framework = {
  id: "tauri",
  languages: [...SCRIPT_HOSTS, "rust"],
  mayApply: (_, text) => /@tauri-apps\/api|__TAURI|tauri::/.test(text),
  read(file) {
    for (const { symbol } of file.language === "rust" ? decoratedWith(file, /^command$/) : [])
      receive(file, "rpc", "tauri", symbol, { key: { text: symbol.name } });
    for (const call of file.calls) readTauriCall(file, call);
  },
};

const EXPOSED = "electron window object";
const MAX_DEPTH = 3;
const WAYS = [
  { kind: "rpc", channel: "electron invoke", sends: /^ipcRenderer\.invoke$/, listens: /^ipcMain\.handle(?:Once)?$/ },
  {
    kind: "event",
    channel: "electron main",
    sends: /^ipcRenderer\.(?:send|sendSync|postMessage)$/,
    listens: /^ipcMain\.(?:on|once)$/,
  },
  {
    kind: "event",
    channel: "electron window",
    sends: /^(?:webContents|sender)\.send$|^event\.reply$/,
    listens: /^ipcRenderer\.(?:on|once)$/,
  },
] as const;

/** After `exposeInMainWorld("api", { open })`, a page calls `window.api.open()`. */
function readContextBridge(file: FileView, { name, receiver, args, callee, namePosition }: CallView): void {
  const global = name === "exposeInMainWorld" && literalOf(file, args[0]);
  if (global) expose(file, global, args[1]);
  const path = receiver && /^window\.(\w+(?:[?!]?\.\w+)+)$/.exec(file.text(callee))?.[1];
  if (path)
    file.send(
      { kind: "rpc", channel: EXPOSED, keys: [{ text: path.replace(/[?!]/g, "") }], isForOne: true },
      namePosition,
    );
}

function expose(file: FileView, path: string, record: TextRange | undefined): void {
  for (const { key, value } of path.split(".").length > MAX_DEPTH ? [] : recordOf(file, record).entries) {
    const text = `${path}.${key}`;
    if (isRecord(file, value)) expose(file, text, value);
    else receive(file, "rpc", EXPOSED, targetOf(file, value, text), { key: { text } });
  }
}

function readTauriCall(file: FileView, call: CallView): void {
  const { name, args, namePosition } = call;
  if (!/^(?:invoke|TAURI_INVOKE|emit(?:_all|_to|To)?|listen(?:_any|_global)?|once)$/.test(name)) return;
  const isTauri =
    file.language === "rust" ||
    calleeIn(file, call, /^@tauri-apps\/api/) !== undefined ||
    file.text(call.callee).includes("__TAURI");
  const event = args[/_to$|To$/.test(name) ? 1 : 0];
  if (!isTauri || !event) return;
  const keys = [keyOf(file, event)];
  if (/invoke/i.test(name)) file.send({ kind: "rpc", channel: "tauri", keys, isForOne: true }, namePosition);
  else if (name.startsWith("emit")) file.send({ kind: "event", channel: "tauri event", keys }, namePosition);
  else receive(file, "event", "tauri event", registeredHandler(file, call, args[1], event), { key: keys[0] });
}
