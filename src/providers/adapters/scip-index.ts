// Reads the parts of a SCIP index that say where symbols are defined and used. The numbers are scip.proto's fields.

import { PbfReader } from "pbf";

export interface ScipIndex {
  tool: string;
  /** A URI. */
  projectRoot: string;
  readonly documents: ScipDocument[];
}

export interface ScipDocument {
  path: string;
  /** What columns count: 1 for bytes of UTF-8, 2 for units of UTF-16, 3 for code points, 0 if it is not stated. */
  encoding: number;
  readonly occurrences: ScipOccurrence[];
}

export interface ScipOccurrence {
  /** From 0: line, start and end, or four numbers if it spans lines. */
  readonly range: number[];
  symbol: string;
  isDefinition: boolean;
}

const DEFINITION_ROLE = 1;

export function readScipIndex(bytes: Uint8Array): ScipIndex {
  return new PbfReader(bytes).readFields<ScipIndex>(readIndex, { tool: "", projectRoot: "", documents: [] });
}

function readIndex(field: number, index: ScipIndex, reader: PbfReader): void {
  if (field === 1) reader.readMessage(readMetadata, index);
  else if (field === 2)
    index.documents.push(reader.readMessage(readDocument, { path: "", encoding: 0, occurrences: [] }));
}

function readMetadata(field: number, index: ScipIndex, reader: PbfReader): void {
  if (field === 2) reader.readMessage(readTool, index);
  else if (field === 3) index.projectRoot = reader.readString();
}

function readTool(field: number, index: ScipIndex, reader: PbfReader): void {
  if (field === 1) index.tool = reader.readString();
}

function readDocument(field: number, document: ScipDocument, reader: PbfReader): void {
  if (field === 1) document.path = reader.readString();
  else if (field === 6) document.encoding = reader.readVarint();
  else if (field === 2)
    document.occurrences.push(reader.readMessage(readOccurrence, { range: [], symbol: "", isDefinition: false }));
}

function readOccurrence(field: number, occurrence: ScipOccurrence, reader: PbfReader): void {
  if (field === 1) reader.readPackedVarint(occurrence.range);
  else if (field === 2) occurrence.symbol = reader.readString();
  else if (field === 3) occurrence.isDefinition = (reader.readVarint() & DEFINITION_ROLE) !== 0;
}
