// Loads the parser runtime and each grammar once, when a file first needs it.

import { Language as Grammar, Parser, Query } from "web-tree-sitter";
import runtimePath from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import type { GrammarReader } from "../model/language.ts";
import { readWasm } from "../model/wasm.ts";
import { type Capture, captureNamed } from "./site.ts";

export interface LoadedGrammar {
  readonly parser: Parser;
  readonly query: Query;
  readonly captures: ReadonlyMap<string, Capture | undefined>;
}

let runtime: Promise<void> | undefined;
const loaded = new Map<GrammarReader, Promise<LoadedGrammar>>();

export function loadGrammar(reader: GrammarReader): Promise<LoadedGrammar> {
  let grammar = loaded.get(reader);
  if (!grammar) {
    grammar = load(reader);
    loaded.set(reader, grammar);
  }
  return grammar;
}

async function load(reader: GrammarReader): Promise<LoadedGrammar> {
  runtime ??= readWasm(runtimePath).then((wasmBinary) => Parser.init({ wasmBinary }));
  await runtime;
  const grammar = await Grammar.load(await readWasm(reader.grammar));
  const query = new Query(grammar, reader.query);
  return {
    parser: new Parser().setLanguage(grammar),
    query,
    captures: new Map(query.captureNames.map((name) => [name, captureNamed(name)])),
  };
}
