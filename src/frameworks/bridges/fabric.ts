// Fabric components and view managers: a script's component leads to the class that draws it on each platform.

import { Flag } from "../../model/facts.ts";
import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { literalOf } from "../shared/literals.ts";
import {
  ANDROID,
  androidName,
  bindHandles,
  bindView,
  callsInto,
  classesOf,
  exportedName,
  handleOf,
  offer,
  REACT_NATIVE,
  supertypesOf,
} from "../shared/native.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";

export const fabric: Framework = {
  id: "fabric",
  languages: [...SCRIPT_LANGUAGES, ...ANDROID, "objc"],
  mayApply: (_, text) => /NativeComponent|ComponentDescriptor|RCT_EX|com\.facebook\.react/.test(text),
  bind(file) {
    if (SCRIPT_LANGUAGES.includes(file.language)) bindComponents(file);
  },
  read(file) {
    for (const { type, methods } of SCRIPT_LANGUAGES.includes(file.language) ? [] : classesOf(file)) {
      const name = (file.language === "objc" ? appleView : androidView)(file, type, methods)?.replace(PREFIX, "");
      if (!name) continue;
      offer(file, VIEWS, name, type);
      for (const method of methods.filter(({ flags }) => !(flags & (Flag.Static | Flag.Private))))
        offer(file, `${COMMANDS}.${name}`, method.name.split(":")[0] as string, method);
    }
  },
};

const VIEWS = "react-native-view";
const COMMANDS = "react-native-command";
const PREFIX = /^RCT/;

function bindComponents(file: FileView): void {
  const names = callsInto(file, REACT_NATIVE, /^(?:codegen|require)NativeComponent$/).flatMap(({ call }) => {
    const name = literalOf(file, call.args[0])?.replace(PREFIX, "");
    if (name) bindView(file, call, VIEWS, name);
    return name ?? [];
  });
  // Commands belong to the one component of their file.
  const commands = names.length === 1 ? callsInto(file, REACT_NATIVE, /^codegenNativeCommands$/) : [];
  bindHandles(
    file,
    commands.map(({ call }) => [call, handleOf(file, call, [`${COMMANDS}.${names[0]}`])]),
  );
}

function androidView(file: FileView, type: SymbolView, methods: readonly SymbolView[]): string | undefined {
  const supertypes = supertypesOf(file, type);
  const generated = supertypes.map((each) => /^(\w+)ManagerInterface$/.exec(each)?.[1]).find(Boolean);
  const isManager = supertypes.some((each) => /Manager(?:Spec)?$/.test(each));
  return (isManager ? androidName(file, type, methods) : undefined) ?? generated;
}

function appleView(file: FileView, type: SymbolView, methods: readonly SymbolView[]): string | undefined {
  const provider = methods.find(({ name }) => name === "componentDescriptorProvider");
  // The grammar is not shown a template's arguments.
  if (provider) return /<\s*(?:\w+::)*(\w+)ComponentDescriptor\s*>/.exec(file.text(provider))?.[1];
  const hasProperties = /^[ \t]*RCT_\w+_VIEW_PROPERTY\(/m.test(file.text(type));
  const isManager = hasProperties || methods.some(({ name }) => name === "view") || /ViewManager$/.test(type.name);
  return isManager ? exportedName(file, type, methods)?.replace(/Manager$/, "") : undefined;
}
