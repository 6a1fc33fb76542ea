// Twig templates.

import type { Language, ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { filesEndingIn } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import { tokenizeTwig } from "./tokenize.ts";

const ROOT = /(?:^|\/)(?:templates|views)$/;
const NAMESPACED = /^@!?([^/]+)\/(.+)/;

export const twig: Language = {
  id: "twig",
  title: "Twig",
  extensions: [".twig"],
  reader: { tokenize: tokenizeTwig },
  syntax: {},
  lookup: { family: "twig", modules: { locate } },
};

/** Names start at a loader's root, which is configured in code: the usual folder, else the only file that fits. */
function locate(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (specifier === "_self") return { path: from.path };
  const [, namespace, name = specifier.replace(/^\//, "")] = NAMESPACED.exec(specifier) ?? [];
  const fitting = [name, `${name}.twig`].flatMap((ending) =>
    filesEndingIn(ending, tree).map((path) => ({ path, root: joinPath(path.slice(0, -ending.length)) })),
  );
  const above = foldersAbove(from.path);
  const found = namespace
    ? fitting.filter(({ path, root }) => path !== from.path && isInNamespace(root, namespace))
    : fitting.filter(({ root }) => ROOT.test(root) || !foldersAbove(`${root}/`).some((folder) => ROOT.test(folder)));
  const near = found.filter(({ root }) => above.includes(root));
  const [best, other] = near.length > 0 ? near : found;
  return best && !other ? { path: best.path } : undefined;
}

/** A namespace is usually the name of a bundle, module or theme. */
function isInNamespace(root: string, namespace: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_/]|bundle/g, "");
  const folders = root.split("/").filter((folder) => !/^(?:templates|views|Resources|src)$/.test(folder));
  return plain(folders.join("")).endsWith(plain(namespace));
}
