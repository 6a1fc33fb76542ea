// The compiled parser runtime and grammars, by path. Threads that are given one module also share its machine code.

import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import { readWasm } from "./wasm.ts";

export type WasmModules = ReadonlyMap<string, WebAssembly.Module>;

export const RUNTIME: string = runtime;

const compiled = new Map<string, WebAssembly.Module>();

export function wasmModule(path: string): WebAssembly.Module {
  return compiled.getOrInsertComputed(path, () => new WebAssembly.Module(readWasm(path)));
}

export function adoptWasmModules(modules: WasmModules): void {
  for (const [path, module] of modules) compiled.getOrInsert(path, module);
}
