// The sweep's repositories, each at the commit that `projects.json` pins.

import { checkoutOf, type Pin } from "../checkouts.ts";
import pins from "./projects.json";

export interface SweptProject {
  readonly name: string;
  /** The id of the language that it was chosen for. */
  readonly language: string;
  readonly root: string;
}

const PROJECTS: Readonly<Record<string, Pin & { readonly language: string }>> = pins;

export const PROJECT_FLAGS = { only: { type: "string" }, languages: { type: "string" } } as const;

/** The projects that the flags name, or all of them. Each is cloned into `folder` when it is absent. */
export function chooseProjects(
  folder: string | undefined,
  flags: { readonly only?: string; readonly languages?: string },
): SweptProject[] {
  if (folder === undefined) throw new Error("the first argument must be a folder for the checkouts");
  const names = listed(flags.only, Object.keys(PROJECTS));
  const languages = listed(flags.languages, [...new Set(Object.values(PROJECTS).map((pin) => pin.language))]);
  const chosen = Object.entries(PROJECTS).filter(
    ([name, pin]) => names.includes(name) && languages.includes(pin.language),
  );
  if (chosen.length === 0) throw new Error("no project has one of these names and one of these languages");
  return chosen.map(([name, pin]) => ({ name, language: pin.language, root: checkoutOf(folder, name, pin) }));
}

function listed(flag: string | undefined, known: readonly string[]): readonly string[] {
  const given = flag?.split(",") ?? known;
  const unknown = given.find((each) => !known.includes(each));
  if (unknown !== undefined) throw new Error(`unknown ${unknown}; expected ${known.join(", ")}`);
  return given;
}
