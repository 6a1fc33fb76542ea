// Measures text in the embedded fonts and shortens it to fit. Only the scripts that a map uses are loaded.

import { readFileSync } from "node:fs";
import { type Font, parse } from "opentype.js";
import { type FontFile, IDEOGRAPHS, SCRIPTS } from "./font-files.ts";

export interface TextStyle {
  readonly size: number;
  readonly isBold?: boolean;
}

/** Serves one map, and remembers which fonts that needs. */
export class Typeface {
  private readonly used = new Set(SCRIPTS[0]);
  private readonly advances = new Map<string, number>();
  private hasIdeographs = false;

  /** Without kerning, which a map turns off. */
  width(text: string, { size, isBold = false }: TextStyle): number {
    return [...text].reduce((sum, character) => sum + this.advance(character, isBold), 0) * size;
  }

  /** `text` within `room`, with an ellipsis at its `cut` if it must lose some. Empty if nothing fits. */
  shorten(text: string, style: TextStyle, room: number, cut: "start" | "middle" | "end"): string {
    if (this.width(text, style) <= room) return text;
    const parts = [...GRAPHEMES.segment(text)].map(({ segment }) => segment);
    for (let kept = parts.length - 1; kept > 1; kept--) {
      const head = { start: 0, middle: Math.ceil(kept / 2), end: kept }[cut];
      const short = `${parts.slice(0, head).join("")}…${parts.slice(parts.length - kept + head).join("")}`;
      if (this.width(short, style) <= room) return short;
    }
    return "";
  }

  /** Puts a dot for each character that no embedded font has. */
  drawable(text: string): string {
    return text.replace(/[^\n -~]/gu, (character) =>
      IDEOGRAPH.test(character) || scriptOf(character) ? character : /[\p{M}\p{Cf}]/u.test(character) ? "" : "•",
    );
  }

  /** The files of Inter that the measured text needs. */
  get files(): FontFile[] {
    return SCRIPTS.flat().filter((file) => this.used.has(file));
  }

  /** Every font that the measured text needs, as WOFF2. */
  get outlines(): Uint8Array[] {
    const paths = [...this.files.map(({ outlines }) => outlines), ...(this.hasIdeographs ? [IDEOGRAPHS] : [])];
    return paths.map((path) => readFileSync(path));
  }

  private advance(character: string, isBold: boolean): number {
    const key = isBold ? `b${character}` : character;
    let advance = this.advances.get(key);
    if (advance === undefined) {
      const isIdeograph = IDEOGRAPH.test(character);
      const script = isIdeograph ? undefined : scriptOf(character);
      for (const file of script ?? []) this.used.add(file);
      this.hasIdeographs ||= isIdeograph;
      const font = script && fontOf(script[Number(isBold)] as FontFile);
      advance = font ? (font.charToGlyph(character).advanceWidth ?? 0) / font.unitsPerEm : isIdeograph ? 1 : WIDEST;
      this.advances.set(key, advance);
    }
    return advance;
  }
}

/** One line without the characters that SVG forbids or that reorder text. */
export function printable(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Bidi_Control}\p{Noncharacter_Code_Point}]+/gu, " ")
    .trim()
    .normalize();
}

const GRAPHEMES = new Intl.Segmenter("en");
const IDEOGRAPH = /[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e]/;
/** In ems: what a browser may need for a character from a font of its own, such as an emoji. */
const WIDEST = 1.3;
const fonts = new Map<FontFile, Font>();

function scriptOf(character: string): readonly FontFile[] | undefined {
  return SCRIPTS.find(([regular]) => fontOf(regular as FontFile).charToGlyphIndex(character) > 0);
}

function fontOf(file: FontFile): Font {
  if (!fonts.has(file)) fonts.set(file, parse(new Uint8Array(readFileSync(file.metrics)).buffer, { lowMemory: true }));
  return fonts.get(file) as Font;
}
