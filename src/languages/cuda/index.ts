// CUDA: C++ with kernels. A launch is a call.

import grammar from "tree-sitter-wasm/cuda/tree-sitter-cuda.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { type Dialect, readDeclarations } from "../c/declarations.ts";
import { claimsHeaders } from "../c/headers.ts";
import { maskMacros } from "../c/mask.ts";
import type { Rewrite, Tokens } from "../c/tokens.ts";
import { cppLookup, cppQuery, cppSyntax } from "../cpp/index.ts";
import { grammarGaps } from "../cpp/mask.ts";

const dialect: Dialect = {
  hasClasses: true,
  entryKind: (header) => (/\b__global__\b/.test(header) ? "kernel" : undefined),
};

export const cuda: Language = {
  id: "cuda",
  title: "CUDA",
  extensions: [".cu", ".cuh"],
  claims: claimsHeaders("cuda"),
  reader: {
    grammar,
    query: cppQuery,
    mask: (text) => maskMacros(text, grammarGaps, keepKernelMarks),
    refine: (matches, text) => readDeclarations(matches, text, dialect),
  },
  syntax: cppSyntax,
  lookup: cppLookup,
};

/** `__global__` looks like a macro, but must stay inside its function's declaration. */
function keepKernelMarks({ texts, starts }: Tokens): Rewrite[] {
  return texts.flatMap((text, at) => (text === "__global__" ? { start: starts[at] as number, text } : []));
}
