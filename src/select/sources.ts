// What one request reads from.

import type { IndexReader } from "./reader.ts";
import type { SourceReader } from "./source-reader.ts";
import type { GraphWalker } from "./walker.ts";

export interface Sources {
  readonly reader: IndexReader;
  readonly walker: GraphWalker;
  readonly source: SourceReader;
}
