// Loads the parser runtime and each grammar once, when a file first needs it.

import { Language as Grammar, Parser, Query } from "web-tree-sitter";
import { RUNTIME, wasmModule } from "../embedded/wasm-modules.ts";
import type { GrammarReader } from "../model/language.ts";
import { fileNameOf } from "../text/paths.ts";
import { type Capture, captureNamed } from "./site.ts";

export interface LoadedGrammar {
  readonly parser: Parser;
  readonly query: Query;
  readonly captures: ReadonlyMap<string, Capture | undefined>;
}

/** A grammar or its query cannot be loaded, for which no file is to blame. */
export class GrammarError extends Error {}

let runtime: Promise<void> | undefined;
const loaded = new Map<GrammarReader, Promise<LoadedGrammar>>();

export function loadGrammar(reader: GrammarReader): Promise<LoadedGrammar> {
  return loaded.getOrInsertComputed(reader, () =>
    load(reader).catch((cause: Error) => {
      throw new GrammarError(`${fileNameOf(reader.grammar)} or its query does not load: ${cause.message}`, { cause });
    }),
  );
}

async function load(reader: GrammarReader): Promise<LoadedGrammar> {
  runtime ??= Parser.init({ instantiateWasm });
  await runtime;
  const grammar = Grammar.loadSync(wasmModule(reader.grammar));
  const query = new Query(grammar, reader.query);
  return {
    parser: new Parser().setLanguage(grammar),
    query,
    captures: new Map(query.captureNames.map((name) => [name, captureNamed(name)])),
  };
}

function instantiateWasm(
  imports: Bun.WebAssembly.Imports,
  receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
): void {
  const module = wasmModule(RUNTIME);
  receive(new WebAssembly.Instance(module, imports), module);
}
