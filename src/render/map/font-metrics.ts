// How wide each character of Inter is. Run while bundling, so that a map parses no font.

import { readFileSync } from "node:fs";
import { type Font, parse } from "opentype.js";

export interface Metrics {
  /** One UTF-16 unit each. */
  readonly characters: string;
  /** By position in `characters`, in ems. */
  readonly regular: readonly number[];
  readonly bold: readonly number[];
}

export function measureScript(script: string): Metrics {
  const [regular, bold] = [fontOf(script, 400), fontOf(script, 600)];
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(
    (character) => regular.charToGlyphIndex(character) > 0,
  );
  const advancesIn = (font: Font): number[] =>
    characters.map((character) => (font.charToGlyph(character).advanceWidth ?? 0) / font.unitsPerEm);
  return { characters: characters.join(""), regular: advancesIn(regular), bold: advancesIn(bold) };
}

/** The same outlines as the embedded WOFF2, in a format that opentype.js reads. */
function fontOf(script: string, weight: number): Font {
  const file = Bun.resolveSync(`@fontsource/inter/files/inter-${script}-${weight}-normal.woff`, import.meta.dir);
  return parse(new Uint8Array(readFileSync(file)).buffer, { lowMemory: true });
}
