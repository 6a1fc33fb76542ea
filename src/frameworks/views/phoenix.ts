// Phoenix: the module that a template belongs to, the components that every view imports, and LiveView's events.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { typeNamed } from "../shared/names.ts";
import { writtenIn } from "../shared/written.ts";
import { answerTo, contextOf, everyMemberOf, globalsOf, render, supply, templateOf } from "./rendering.ts";

export const phoenixViews: Framework = {
  id: "phoenix-views",
  languages: ["elixir", "heex"],
  mayApply: (path, text) =>
    /eex$|_web\.ex$/.test(path) ||
    /~H"|\buse [\w.]+, :(?:live_\w+|html|view|controller)\b|Phoenix\.(?:Live|Component)/.test(text),
  bind(file) {
    const imported = file.supplied(IMPORTED);
    const template = templateOf(file);
    if (template)
      file.setReceiver(template, file.all([file.supplied(...ownersOf(file.path).map(membersOf)), imported]));
    for (const symbol of template ? [] : file.symbols) {
      if (symbol.kind === "function" && symbol.parent && file.text(symbol).includes('~H"'))
        file.setReceiver(symbol, file.all([file.symbol(symbol.parent.index), imported]));
    }
  },
  read(file) {
    const stem = stemOf(file.path);
    const template = templateOf(file);
    if (template)
      answerTo(
        file,
        ENGINE,
        [stem, `${fileNameOf(folderOf(stem)).replace(/_html$/, "")}/${fileNameOf(stem)}`],
        template.index,
      );
    else readModule(file, stem);
    for (const { start, groups } of writtenIn(file, EVENT))
      file.send({ kind: "handler", channel: ENGINE, keys: [{ text: `${stem}#${groups.find(Boolean)}` }] }, start);
  },
};

const ENGINE = "phoenix";
const IMPORTED = globalsOf(ENGINE);
const EVENT =
  /\bphx-(?:click|submit|change|blur|focus|key\w+|window-\w+|click-away)="([\w:.-]+)"|\bJS\.push\("([\w:.-]+)"/g;
const HANDLED = /\bdef handle_event\(\s*"([\w:.-]+)"/g;
const RENDER = /\brender\(\s*(?:conn,\s*)?(?::(\w+)|"(\w+)\.\w+")/g;
const IMPORT = /^ {6,}import ([A-Z][\w.]+)\r?$/gm;

function stemOf(path: string): string {
  return path.replace(/\.[^/]*$/, "");
}

function membersOf(stem: string): string {
  return contextOf(ENGINE, stem);
}

/** The module beside it, the one that embeds its folder, or the view of that folder. */
function ownersOf(path: string): string[] {
  return [stemOf(path), folderOf(path), folderOf(path).replace(/\/templates\/(.+)/, "/views/$1_view")];
}

function readModule(file: FileView, stem: string): void {
  const module = file.symbols.find(({ kind }) => kind === "module");
  const functions = file.symbols.filter(({ kind, parent }) => kind === "function" && parent === module);
  const named = (name: string): SymbolView | undefined => functions.find((each) => each.name === name);
  if (!module) return;
  if (stem.endsWith("_web")) {
    // What `use ShopWeb, :html` imports stands in the quoted blocks of this module.
    const imports = new Set(Array.from(writtenIn(file, IMPORT), ({ groups }) => groups.find(Boolean) as string));
    supply(
      file,
      IMPORTED,
      [...imports]
        .filter((name) => name.startsWith(`${module.name}.`))
        .map((name) => everyMemberOf(typeNamed(file, name.split(".")))),
    );
  } else if (stem.endsWith("_controller")) {
    for (const { start, groups } of writtenIn(file, RENDER))
      render(
        file,
        { engine: ENGINE, names: [`${fileNameOf(stem).replace(/_controller$/, "")}/${groups.find(Boolean)}`] },
        start,
      );
  } else {
    supply(
      file,
      membersOf(stem),
      functions.map(({ name, index }) => ({ name, value: { symbol: index } })),
    );
    const start = named("mount") ?? named("update") ?? module;
    if (!named("render")) render(file, { engine: ENGINE, names: [stem] }, start.nameStart, start.index);
  }
  for (const { start, groups } of writtenIn(file, HANDLED)) {
    const handler = { symbol: file.symbolAround(start).index };
    file.mark({
      type: "receive",
      kind: "handler",
      channel: ENGINE,
      key: { text: `${stem}#${groups.find(Boolean)}` },
      handler,
    });
  }
}
