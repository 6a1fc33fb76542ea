// Drupal: the entries of *.routing.yml. Of their values, only the path, the methods and the controller or form are read.

import type { FileView, Framework, SymbolView } from "../../../model/framework.ts";
import { ANY_METHOD, type Target } from "../../../model/marks.ts";
import { methodOf } from "../../shared/names.ts";
import { fieldRange } from "../../shared/nodes.ts";
import { valueOfKey } from "../../shared/settings.ts";
import { HTTP_METHODS } from "../../shared/steps.ts";
import { linesOf } from "../../shared/view.ts";

export const drupal: Framework = {
  id: "drupal",
  languages: ["yaml", "php"],
  mayApply: (path, text) =>
    path.endsWith(".routing.yml") || (text.includes("namespace Drupal\\") && /Controller|Form/.test(path)),
  read: (file) => (file.path.endsWith(".yml") ? readRoutes(file) : offerClasses(file)),
};

const framework = "drupal";
const PATH = /^["']?(\/[\w/{}.~%@:+-]*)["']?(?:\s|$)/;
const CALLABLE = /^["']?\\*(Drupal\\[\w\\]+)(?:::(\w+))?/;

function readRoutes(file: FileView): void {
  const children = Map.groupBy(file.symbols, (each) => each.parent);
  const child = (parent: SymbolView | undefined, name: string): SymbolView | undefined =>
    parent && children.get(parent)?.find((each) => each.name === name);
  for (const entry of children.get(file.symbols[0]) ?? []) {
    const path = PATH.exec(valueOfKey(file, child(entry, "path")))?.[1];
    if (!path) continue;
    const defaults = child(entry, "defaults");
    const handler =
      handlerOf(file, child(defaults, "_controller"), "__invoke") ??
      handlerOf(file, child(defaults, "_form"), "buildForm");
    const words = valueOfKey(file, child(entry, "methods")).replace(/#.*/g, "").toUpperCase().split(/\W+/);
    const methods = HTTP_METHODS.filter((method) => words.includes(method));
    for (const method of methods.length > 0 ? methods : [ANY_METHOD])
      file.mark({ type: "route", framework, method, path, handler, ...linesOf(file, entry) });
  }
}

function handlerOf(file: FileView, key: SymbolView | undefined, usual: string): Target | undefined {
  const [, name, method = usual] = CALLABLE.exec(valueOfKey(file, key)) ?? [];
  if (!name) return undefined;
  const type = file.member(file.bridge(framework), name.replaceAll("\\\\", "\\"), "type");
  return { of: methodOf(file, type, method), or: { of: type } };
}

function offerClasses(file: FileView): void {
  const [namespace] = file.nodesOf("namespace_definition").flatMap((each) => fieldRange(each, "name") ?? []);
  for (const { kind, name, index } of file.symbols) {
    if (namespace && kind === "class")
      file.mark({ type: "offer", channel: framework, name: `${file.text(namespace)}\\${name}`, symbol: index });
  }
}
