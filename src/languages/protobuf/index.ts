// Protocol Buffers.

import grammar from "tree-sitter-wasm/proto/tree-sitter-proto.wasm" with { type: "file" };
import type { Language, ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { filesEndingIn, fileTarget } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import query from "./query.scm" with { type: "text" };

export const protobuf: Language = {
  id: "protobuf",
  title: "Protobuf",
  extensions: [".proto"],
  reader: { grammar, query },
  syntax: {
    nodeTypes: { string: ["string"] },
    implicitMembers: "methods",
    namespaceOf: (_path, declared) => declared ?? "",
  },
  lookup: { family: "protobuf", modules: { locate }, nestedNamespaces: true },
};

/** An import starts at an include path: a folder above the file, or else the only one that has it. */
function locate(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (specifier === "") return { namespace: "" };
  const fitting = filesEndingIn(specifier, tree);
  const near = foldersAbove(from.path).map((folder) => joinPath(folder, specifier));
  return fileTarget(near.find((each) => fitting.includes(each)) ?? (fitting.length === 1 ? fitting[0] : undefined));
}
