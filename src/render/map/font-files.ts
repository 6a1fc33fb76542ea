// The embedded font files, all under the SIL Open Font License.

import cyrillic400 from "@fontsource/inter/files/inter-cyrillic-400-normal.woff2" with { type: "file" };
import cyrillic600 from "@fontsource/inter/files/inter-cyrillic-600-normal.woff2" with { type: "file" };
import greek400 from "@fontsource/inter/files/inter-greek-400-normal.woff2" with { type: "file" };
import greek600 from "@fontsource/inter/files/inter-greek-600-normal.woff2" with { type: "file" };
import latin400 from "@fontsource/inter/files/inter-latin-400-normal.woff2" with { type: "file" };
import latin600 from "@fontsource/inter/files/inter-latin-600-normal.woff2" with { type: "file" };
import latinExt400 from "@fontsource/inter/files/inter-latin-ext-400-normal.woff2" with { type: "file" };
import latinExt600 from "@fontsource/inter/files/inter-latin-ext-600-normal.woff2" with { type: "file" };
import vietnamese400 from "@fontsource/inter/files/inter-vietnamese-400-normal.woff2" with { type: "file" };
import vietnamese600 from "@fontsource/inter/files/inter-vietnamese-600-normal.woff2" with { type: "file" };
import ideographs from "@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff2" with {
  type: "file",
};
import { measureScript } from "./font-metrics.ts" with { type: "macro" };
import type { Metrics } from "./font-metrics.ts";

export interface Script {
  /** The paths of its WOFF2 files. */
  readonly regular: string;
  readonly bold: string;
  readonly metrics: Metrics;
}

/** Inter, the commonest script first. */
export const WRITING_SYSTEMS: readonly Script[] = [
  { regular: latin400, bold: latin600, metrics: measureScript("latin") },
  { regular: latinExt400, bold: latinExt600, metrics: measureScript("latin-ext") },
  { regular: cyrillic400, bold: cyrillic600, metrics: measureScript("cyrillic") },
  { regular: greek400, bold: greek600, metrics: measureScript("greek") },
  { regular: vietnamese400, bold: vietnamese600, metrics: measureScript("vietnamese") },
];

/** Noto Sans SC, for Chinese and Japanese. */
export const IDEOGRAPHS: string = ideographs;
