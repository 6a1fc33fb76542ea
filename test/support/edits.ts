// Random changes to a project's files, of the kinds that people make and of the kinds that break the syntax.

import { posix } from "node:path";
import { fileNameOf, folderOf } from "../../src/text/paths.ts";
import type { Fixture } from "./fixture.ts";
import type { Random } from "./random.ts";

const WORD = /[A-Za-z_]\w{2,}/g;

/** Changes `files` and the folder alike, and says what it did. `original` supplies files to bring back. */
export function editRandomly(
  project: Fixture,
  files: Map<string, string>,
  original: ReadonlyMap<string, string>,
  random: Random,
): string {
  const put = (path: string, text: string): void => {
    files.set(path, text);
    project.write(path, text);
  };
  const remove = (path: string): void => {
    files.delete(path);
    project.remove(path);
  };
  const choice = files.size === 0 ? 0 : random.below(10);
  if (choice <= 1) {
    const [path, text] = random.pick([...original]);
    put(path, text);
    return `restore ${path}`;
  }
  const [path, text] = random.pick([...files]);
  const lines = text.split("\n");
  const line = random.below(lines.length);
  const words = (of: string): string[] => of.match(WORD) ?? ["nothing"];
  const [word, other] = [random.pick(words(text)), random.pick(words(random.pick([...files.values()])))];
  const sibling = random.pick([...original.keys()]);
  const moved = posix.join(folderOf(sibling), fileNameOf(path));
  const edits: Record<string, () => void> = {
    delete: () => remove(path),
    [`move to ${moved}`]: () => {
      remove(path);
      put(moved, text);
    },
    [`copy to ${moved}`]: () => put(moved, text),
    [`rename ${word} to ${other} in`]: () =>
      put(
        path,
        text.replace(WORD, (each) => (each === word ? other : each)),
      ),
    [`replace one ${word} by ${other} in`]: () => put(path, text.replace(word, other)),
    [`drop line ${line + 1} of`]: () => put(path, lines.toSpliced(line, 1).join("\n")),
    [`repeat lines from ${line + 1} of`]: () =>
      put(path, lines.toSpliced(line, 0, ...lines.slice(line, line + 3)).join("\n")),
    "push down": () => put(path, `\n\n${text}`),
  };
  const [name, edit] = random.pick(Object.entries(edits));
  edit();
  return `${name} ${path}`;
}
