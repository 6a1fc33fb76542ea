// The declarations of the operations that find and show symbols and files.

import { KIND_CATEGORIES, type SymbolKind } from "../../model/graph.ts";
import { FILE, QUERY, SYMBOL } from "../common-parameters.ts";
import { defineOperation } from "../operation.ts";

export const search = defineOperation({
  name: "search",
  summary: "Rank symbols for a name or a description, without their source",
  description: "Ranks symbols for a name or prose: chunk id, anchor, score, signals and the token cost of the source.",
  parameters: {
    query: QUERY,
    kind: {
      type: "choice",
      choices: Object.keys(KIND_CATEGORIES) as SymbolKind[],
      description: "List only symbols of this kind",
    },
    limit: { type: "integer", min: 1, max: 100, default: 10, description: "The most symbols to list" },
    fuzzy: {
      type: "boolean",
      default: false,
      description: "Fuse in the hash-vector signal, which finds misspelt and partial names",
      hint: "Also match misspelt and partial names",
    },
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerSearch(workspace, values),
});

const OFFSET = { type: "integer", min: 1, max: 100_000_000, description: "The line of the file to start at" } as const;

export const chunk = defineOperation({
  name: "chunk",
  summary: "Show the source for an id that search gave",
  description: "The source for a chunk id from spectra_search, or word that it is stale.",
  parameters: {
    chunkId: { type: "string", required: true, maxBytes: 64, description: "An id from search" },
    offset: OFFSET,
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerChunk(workspace, values),
});

export const node = defineOperation({
  name: "node",
  summary: "Describe one symbol, or read or outline one file",
  description: "One symbol's signature, members and relations; or, given only a file, its source or outline.",
  parameters: {
    symbol: { ...SYMBOL, required: false, bare: true },
    file: { ...FILE, description: "The file to read or outline, or the one that holds the symbol" },
    includeCode: { type: "boolean", default: false, description: "Show the symbol's source too" },
    offset: OFFSET,
    limit: {
      type: "integer",
      min: 1,
      max: 2000,
      default: 200,
      description: "The most lines, or symbols of an outline",
    },
    symbolsOnly: { type: "boolean", default: false, description: "Show an outline in place of source and relations" },
    line: { ...OFFSET, description: "Take the symbol at this line of the file" },
  },
  run: async (values, workspace) => (await import("./answers.ts")).answerNode(workspace, values),
});

export const files = defineOperation({
  name: "files",
  summary: "List the indexed files",
  description: "The indexed files under a folder, as a tree, a flat list or by language.",
  parameters: {
    path: { type: "string", positional: true, maxBytes: 4096, description: "A folder within the project" },
    pattern: {
      type: "string",
      maxBytes: 256,
      description: "A glob; one without a slash matches names at any depth",
      hint: "Glob",
    },
    format: { type: "choice", choices: ["tree", "flat", "grouped"], default: "tree", description: "The layout" },
    includeMetadata: {
      type: "boolean",
      default: true,
      description: "Show each file's language, role and symbol count",
    },
    maxDepth: { type: "integer", min: 1, max: 100, description: "How many folders deep to go" },
  },
  run: async (values, workspace) => (await import("./files-answer.ts")).answerFiles(workspace, values),
});
