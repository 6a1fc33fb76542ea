// React Native modules and TurboModules: a script's call leads to the method of each platform.

import { type ExpressionId, Flag } from "../../model/facts.ts";
import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratorsOf } from "../shared/decorators.ts";
import { literalOf } from "../shared/literals.ts";
import {
  ANDROID,
  androidName,
  bindHandles,
  callsInto,
  classesOf,
  exportedName,
  handleOf,
  headOf,
  importedNames,
  offer,
  REACT_NATIVE,
  supertypesOf,
} from "../shared/native.ts";
import { childRanges } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const reactNative: Framework = {
  id: "react-native",
  languages: [...SCRIPT_LANGUAGES, ...ANDROID, "objc"],
  mayApply: (_, text) => /NativeModules|TurboModule|RCT_EX|com\.facebook\.react/.test(text),
  bind(file) {
    if (SCRIPT_LANGUAGES.includes(file.language)) bindModules(file);
  },
  read(file) {
    if (SCRIPT_LANGUAGES.includes(file.language)) return;
    for (const { type, methods } of classesOf(file))
      (file.language === "objc" ? readApple : readAndroid)(file, type, methods);
  },
};

const MODULES = "react-native";
/** By the name of the script that specifies a module, after which its generated base class is named. */
const SPECS = "react-native-spec";
const EXPORTS = /^_?RCT_(?:EXPORT|REMAP|EXTERN)_\w*METHOD\b/;

function bindModules(file: FileView): void {
  const isTable = (range: TextRange): boolean =>
    importedNames(file, range).join(" ").replace(" default", "") === "react-native NativeModules";
  const handles: [TextRange, ExpressionId][] = [];
  for (const node of file.nodesOf("member_expression", "subscript_expression")) {
    const [object, key] = childRanges(node);
    if (!object || !key) continue;
    if (file.text(key) === "NativeModules" && isTable(node)) handles.push([node, file.bridge(MODULES)]);
    if (!file.text(object).endsWith("NativeModules") || !isTable(object)) continue;
    const name = file.memberAt(node)?.name ?? literalOf(file, key);
    if (name) handles.push([node, file.bridge(`${MODULES}.${name}`)]);
  }
  const spec = /(?:^|\/)(Native\w+)\.[^/]+$/.exec(file.path)?.[1];
  for (const { call, name } of callsInto(file, REACT_NATIVE, /^get(?:Enforcing)?$/)) {
    const module = name.startsWith("TurboModuleRegistry.") ? literalOf(file, call.args[0]) : undefined;
    const channels = [`${MODULES}.${module?.replace(/^RCT/, "")}`, ...(spec ? [`${SPECS}.${spec}`] : [])];
    if (module) handles.push([call, handleOf(file, call, channels)]);
  }
  const names = file
    .nodesOf("import_specifier", "shorthand_property_identifier_pattern")
    .map((node) => childRanges(node).at(-1) ?? node)
    .filter(isTable);
  bindHandles(file, handles);
  for (const name of names) file.standsFor(file.text(name), file.bridge(MODULES));
}

function readAndroid(file: FileView, type: SymbolView, methods: readonly SymbolView[]): void {
  const supertypes = supertypesOf(file, type);
  const name = androidName(file, type, methods)?.replace(/^RCT/, "");
  const spec = supertypes.find((each) => each.endsWith("Spec"))?.slice(0, -"Spec".length);
  const channel = name ? `${MODULES}.${name}` : spec?.startsWith("Native") && `${SPECS}.${spec}`;
  if (!channel) return;
  for (const method of methods) {
    const isMarked = decoratorsOf(file, method).some((each) => each.name === "ReactMethod");
    if (isMarked || (spec && /\boverride\b/i.test(headOf(file, method)))) offer(file, channel, method.name, method);
  }
}

function readApple(file: FileView, type: SymbolView, methods: readonly SymbolView[]): void {
  const module = exportedName(file, type, methods);
  if (!module) return;
  const isTurbo = methods.some(({ name }) => name === "getTurboModule:");
  const exported = new Map<string, SymbolView>();
  const nameOf = ({ name }: SymbolView): string => name.split(":")[0] as string;
  // A TurboModule's plain methods are exported too, unless a macro takes their name.
  for (const method of isTurbo ? methods.toReversed() : [])
    if (!(method.flags & Flag.Static)) exported.set(nameOf(method), method);
  for (const method of methods) {
    const text = file.text(method);
    if (!EXPORTS.test(text)) continue;
    exported.set(/^\w*REMAP\w*\(\s*(\w+)/.exec(text)?.[1] ?? nameOf(method), method);
    // What is only declared here is written in Swift.
    if (/^_?RCT_EXTERN/.test(text))
      file.refer("calls", file.member(file.bridge(`swift.${type.name}`), method.name), method.nameStart, method.index);
  }
  for (const [name, method] of exported) offer(file, `${MODULES}.${module}`, name, method);
}
