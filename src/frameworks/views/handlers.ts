// The functions of scripts that markup names: Stimulus' actions, Alpine's components, and the globals of a plain script.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { fileNameOf } from "../../text/paths.ts";
import { literalOf } from "../shared/literals.ts";
import { targetOf } from "../shared/targets.ts";
import { answerTo, isInside } from "./rendering.ts";

export const STIMULUS = "stimulus";
export const ALPINE = "alpine";
export const BROWSER = "browser";

export const markupHandlers: Framework = {
  id: "markup-handlers",
  languages: ["javascript", "typescript"],
  mayApply: (path, text) => CONTROLLER.test(path) || text.includes("Alpine.data(") || isPlainScript(path, text),
  read(file) {
    const text = file.text(file.symbols[0] as SymbolView);
    readStimulus(file);
    if (text.includes("Alpine.data(")) readAlpine(file);
    if (isPlainScript(file.path, text)) readGlobals(file);
  },
};

const CONTROLLER = /(?:^|\/)controllers\/(.+)[_-]controller\.[jt]s$/;
const MODULE = /^(?:import|export)\b|\brequire\(|\bmodule\.exports\b/m;

/** Only a script that is no module declares its functions for the page. */
function isPlainScript(path: string, text: string): boolean {
  return path.endsWith(".js") && /^(?:async )?function\b/m.test(text) && !MODULE.test(text);
}

function receive(file: FileView, channel: string, text: string, handler: Target, isGuess?: boolean): void {
  file.mark({ type: "receive", kind: "handler", channel, key: { text }, handler, isGuess });
}

/** `controllers/users/list_item_controller.js` is `users--list-item`. */
function readStimulus(file: FileView): void {
  const name = CONTROLLER.exec(file.path)?.[1]?.replaceAll("_", "-").replaceAll("/", "--");
  if (!name) return;
  const type = file.symbols.find((each) => each.kind === "class" && /^export default\b/.test(file.text(each)));
  const methods = file.symbols.filter((each) => each.parent === type && each.function);
  if (!type) return;
  answerTo(file, STIMULUS, [name], (methods.find((each) => each.name === "connect") ?? type).index);
  for (const method of methods) receive(file, STIMULUS, `${name}#${method.name}`, { symbol: method.index });
}

/** `Alpine.data("menu", () => ({ toggle() {} }))` */
function readAlpine(file: FileView): void {
  for (const { name: callee, receiver, args } of file.calls) {
    const name = callee === "data" && receiver && file.text(receiver).endsWith("Alpine") && literalOf(file, args[0]);
    const maker = name && targetOf(file, args[1], name);
    if (!name || !maker) continue;
    receive(file, ALPINE, name, maker);
    const origin = file.originOf(args[1] as TextRange);
    const body = origin?.kind === "symbol" ? origin.symbol : (args[1] as TextRange);
    for (const each of file.symbols) {
      if (each.function && each.start > body.start && isInside(each, body))
        receive(file, ALPINE, `${name}#${each.name}`, { symbol: each.index });
    }
  }
}

function readGlobals(file: FileView): void {
  for (const { kind, name, parent, index } of file.symbols) {
    if (kind !== "function" || parent?.kind !== "file") continue;
    receive(file, BROWSER, `${fileNameOf(file.path)}#${name}`, { symbol: index });
    receive(file, BROWSER, name, { symbol: index }, true);
  }
}
