// The embedded font files, all under the SIL Open Font License. The rasteriser reads WOFF2, and the measurer WOFF.

import cyrillic400Metrics from "@fontsource/inter/files/inter-cyrillic-400-normal.woff" with { type: "file" };
import cyrillic400 from "@fontsource/inter/files/inter-cyrillic-400-normal.woff2" with { type: "file" };
import cyrillic600Metrics from "@fontsource/inter/files/inter-cyrillic-600-normal.woff" with { type: "file" };
import cyrillic600 from "@fontsource/inter/files/inter-cyrillic-600-normal.woff2" with { type: "file" };
import greek400Metrics from "@fontsource/inter/files/inter-greek-400-normal.woff" with { type: "file" };
import greek400 from "@fontsource/inter/files/inter-greek-400-normal.woff2" with { type: "file" };
import greek600Metrics from "@fontsource/inter/files/inter-greek-600-normal.woff" with { type: "file" };
import greek600 from "@fontsource/inter/files/inter-greek-600-normal.woff2" with { type: "file" };
import latin400Metrics from "@fontsource/inter/files/inter-latin-400-normal.woff" with { type: "file" };
import latin400 from "@fontsource/inter/files/inter-latin-400-normal.woff2" with { type: "file" };
import latin600Metrics from "@fontsource/inter/files/inter-latin-600-normal.woff" with { type: "file" };
import latin600 from "@fontsource/inter/files/inter-latin-600-normal.woff2" with { type: "file" };
import latinExt400Metrics from "@fontsource/inter/files/inter-latin-ext-400-normal.woff" with { type: "file" };
import latinExt400 from "@fontsource/inter/files/inter-latin-ext-400-normal.woff2" with { type: "file" };
import latinExt600Metrics from "@fontsource/inter/files/inter-latin-ext-600-normal.woff" with { type: "file" };
import latinExt600 from "@fontsource/inter/files/inter-latin-ext-600-normal.woff2" with { type: "file" };
import vietnamese400Metrics from "@fontsource/inter/files/inter-vietnamese-400-normal.woff" with { type: "file" };
import vietnamese400 from "@fontsource/inter/files/inter-vietnamese-400-normal.woff2" with { type: "file" };
import vietnamese600Metrics from "@fontsource/inter/files/inter-vietnamese-600-normal.woff" with { type: "file" };
import vietnamese600 from "@fontsource/inter/files/inter-vietnamese-600-normal.woff2" with { type: "file" };
import ideographs from "@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff2" with {
  type: "file",
};

export interface FontFile {
  readonly weight: 400 | 600;
  readonly outlines: string;
  readonly metrics: string;
}

/** Inter, as a regular and a bold file for each script, the commonest first. */
export const SCRIPTS: readonly (readonly FontFile[])[] = [
  [
    { weight: 400, outlines: latin400, metrics: latin400Metrics },
    { weight: 600, outlines: latin600, metrics: latin600Metrics },
  ],
  [
    { weight: 400, outlines: latinExt400, metrics: latinExt400Metrics },
    { weight: 600, outlines: latinExt600, metrics: latinExt600Metrics },
  ],
  [
    { weight: 400, outlines: cyrillic400, metrics: cyrillic400Metrics },
    { weight: 600, outlines: cyrillic600, metrics: cyrillic600Metrics },
  ],
  [
    { weight: 400, outlines: greek400, metrics: greek400Metrics },
    { weight: 600, outlines: greek600, metrics: greek600Metrics },
  ],
  [
    { weight: 400, outlines: vietnamese400, metrics: vietnamese400Metrics },
    { weight: 600, outlines: vietnamese600, metrics: vietnamese600Metrics },
  ],
];

/** Noto Sans SC, for Chinese and Japanese. */
export const IDEOGRAPHS: string = ideographs;
