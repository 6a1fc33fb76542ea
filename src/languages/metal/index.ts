// The Metal shading language: C++ with entry points and address spaces, which are masked for the C++ grammar.

import type { SymbolKind } from "../../model/graph.ts";
import type { Language } from "../../model/language.ts";
import { claimsHeaders } from "../c/headers.ts";
import type { Rewrite, Tokens } from "../c/tokens.ts";
import { cppLookup, cppReader, cppSyntax } from "../cpp/index.ts";
import { wordSet } from "../shared/words.ts";

const STAGES = wordSet("kernel vertex fragment");
const ADDRESS_SPACES = wordSet("device constant thread threadgroup threadgroup_imageblock ray_data object_data");
const ENTRY_POINT = /(?:^|[\s[,\]])(kernel|vertex|fragment|mesh|object|intersection)(?=\s+\w|\s*[\](,])/;

export const metal: Language = {
  id: "metal",
  title: "Metal",
  extensions: [".metal"],
  claims: claimsHeaders("metal"),
  reader: cppReader(entryKind, qualifiers),
  syntax: cppSyntax,
  lookup: cppLookup,
};

function entryKind(header: string): SymbolKind | undefined {
  const stage = ENTRY_POINT.exec(header)?.[1];
  return stage === undefined ? undefined : stage === "kernel" ? "kernel" : "shader";
}

/** Each becomes a word that C++ allows in its place, so that the declaration still starts with it. */
function qualifiers({ texts, starts }: Tokens): Rewrite[] {
  const rewrites: Rewrite[] = [];
  texts.forEach((text, at) => {
    const start = starts[at] as number;
    const next = texts[at + 1] ?? "";
    if (ADDRESS_SPACES.has(text) && (/^[A-Za-z_]/.test(next) || texts[at - 1] === ")")) {
      rewrites.push({ start, text: "const".padEnd(text.length) });
    } else if (STAGES.has(text) && /^[A-Za-z_]/.test(next)) {
      rewrites.push({ start, text: "extern".padEnd(text.length) });
    }
  });
  return rewrites;
}
