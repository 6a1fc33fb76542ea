// What one request reads from.

import type { IndexReader } from "../model/index-reader.ts";
import type { SourceReader } from "../model/source-reader.ts";
import type { GraphWalker } from "./graph/walker.ts";

export interface Sources {
  readonly reader: IndexReader;
  readonly walker: GraphWalker;
  readonly source: SourceReader;
}
