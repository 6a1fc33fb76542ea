// CUDA: C++ with kernels. A launch is a call.

import grammar from "tree-sitter-wasm/cuda/tree-sitter-cuda.wasm" with { type: "file" };
import type { SymbolKind } from "../../model/graph.ts";
import type { Language } from "../../model/language.ts";
import { claimsHeaders } from "../c/headers.ts";
import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";
import { cppLookup, cppReader, cppSyntax } from "../cpp/index.ts";

export const cuda: Language = {
  id: "cuda",
  title: "CUDA",
  extensions: [".cu", ".cuh"],
  claims: claimsHeaders("cuda"),
  reader: { ...cppReader(entryKind, keepKernelMarks), grammar },
  syntax: cppSyntax,
  lookup: cppLookup,
};

function entryKind(header: string): SymbolKind | undefined {
  return /\b__global__\b/.test(header) ? "kernel" : undefined;
}

/** `__global__` looks like a macro, but must stay inside its function's declaration. */
function keepKernelMarks({ texts, starts }: Tokens): Rewrite[] {
  return texts.flatMap((text, at) => {
    const start = starts[at] as number;
    // The grammar has no place for a mark on a lambda.
    if (text === "__device__" && texts[at - 1] === "]") return blank(start, start + text.length);
    return text === "__global__" ? { start, text } : [];
  });
}
