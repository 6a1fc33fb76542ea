// SwiftUI: a view is a component, so that making one is rendering it, and it leads on to its body.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { supertypesOf } from "../shared/native.ts";

export const swiftUi: Framework = {
  id: "swiftui",
  languages: ["swift"],
  mayApply: (_, text) => text.includes("import SwiftUI"),
  bind(file) {
    for (const view of viewsOf(file)) file.makeComponent(view);
  },
  read(file) {
    const views = new Map(viewsOf(file).map((view) => [view.name, view]));
    for (const { name, parent, nameStart } of file.symbols) {
      const view = parent?.kind === "extension" ? views.get(parent.name) : parent;
      if (!view || !BODY.test(name) || views.get(view.name) !== view) continue;
      file.refer("renders", file.named(name, nameStart), view.nameStart, view.index);
    }
  },
};

const VIEW = /^(?:View|App|Scene|Widget|ToolbarContent|(?:UI|NS)View(?:Controller)?Representable)$/;
const BODY = /^(?:body|make(?:UI|NS)View(?:Controller)?)$/;

function viewsOf(file: FileView): SymbolView[] {
  const conforms = (symbol: SymbolView): boolean => supertypesOf(file, symbol).some((name) => VIEW.test(name));
  const extended = new Set(
    file.symbols.filter((each) => each.kind === "extension" && conforms(each)).map(({ name }) => name),
  );
  return file.symbols.filter((each) => each.kind === "struct" && (conforms(each) || extended.has(each.name)));
}
