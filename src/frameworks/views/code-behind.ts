// XAML's code-behind: `InitializeComponent()` builds the markup in the file beside it.

import type { Framework } from "../../model/framework.ts";
import { answerTo, render, templateOf } from "./rendering.ts";

export const codeBehind: Framework = {
  id: "code-behind",
  languages: ["csharp", "xaml"],
  mayApply: (path) => /\.a?xaml(?:\.cs)?$/.test(path),
  read(file) {
    const template = templateOf(file);
    if (template) answerTo(file, ENGINE, [`${file.path}.cs`], template.index);
    for (const { name, namePosition } of file.calls)
      if (name === "InitializeComponent") render(file, { engine: ENGINE, names: [file.path] }, namePosition);
  },
};

const ENGINE = "xaml";
