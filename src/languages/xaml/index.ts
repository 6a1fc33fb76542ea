// XAML, as WPF, WinUI, MAUI and Avalonia write it.

import { Space } from "../../model/facts.ts";
import { csharp } from "../csharp/index.ts";
import { templateLanguage } from "../templates/template.ts";
import { readXaml } from "./read.ts";

export const xaml = templateLanguage({
  id: "xaml",
  title: "XAML",
  extensions: [".xaml", ".axaml"],
  host: csharp,
  lookup: { otherNames: generatedFrom },
  regionsIn: () => [],
  read: readXaml,
});

/** The MVVM Toolkit makes `SaveCommand` of `Save` or `SaveAsync`, and `Title` of `_title`. */
function generatedFrom(name: string, space: Space): string[] {
  if (space !== Space.Value) return [];
  const method = /^(\w+)Command$/.exec(name)?.[1];
  const field = name.charAt(0).toLowerCase() + name.slice(1);
  return method ? [method, `${method}Async`] : [`_${field}`, field];
}
