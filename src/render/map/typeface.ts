// Measures text in the embedded fonts and shortens it to fit. Only the scripts that a map uses are loaded.

import { readFileSync } from "node:fs";
import { IDEOGRAPHS, type Script, WRITING_SYSTEMS } from "./font-files.ts";

export interface TextStyle {
  readonly size: number;
  readonly isBold?: boolean;
}

/** Serves one map, and remembers which fonts that needs. */
export class Typeface {
  private readonly used = new Set(WRITING_SYSTEMS.slice(0, 1));
  private hasIdeographs = false;

  /** Without kerning, which a map turns off. */
  width(text: string, { size, isBold = false }: TextStyle): number {
    let ems = 0;
    for (const character of text) ems += this.advance(character, isBold);
    return ems * size;
  }

  /** `text` within `room`, with an ellipsis at its `cut` if it must lose some. Empty if nothing fits. */
  shorten(text: string, style: TextStyle, room: number, cut: "middle" | "end"): string {
    if (this.width(text, style) <= room) return text;
    const parts = graphemesOf(text);
    for (let kept = parts.length - 1; kept > 1; kept--) {
      const head = cut === "middle" ? Math.ceil(kept / 2) : kept;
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
  get files(): { readonly weight: number; readonly outlines: string }[] {
    return WRITING_SYSTEMS.filter((script) => this.used.has(script)).flatMap(({ regular, bold }) => [
      { weight: 400, outlines: regular },
      { weight: 600, outlines: bold },
    ]);
  }

  /** Every font that the measured text needs, as WOFF2. */
  get outlines(): Uint8Array[] {
    const paths = [...this.files.map(({ outlines }) => outlines), ...(this.hasIdeographs ? [IDEOGRAPHS] : [])];
    return paths.map((path) => readFileSync(path));
  }

  private advance(character: string, isBold: boolean): number {
    const script = scriptOf(character);
    if (script === undefined) {
      const isIdeograph = IDEOGRAPH.test(character);
      this.hasIdeographs ||= isIdeograph;
      return isIdeograph ? 1 : WIDEST;
    }
    this.used.add(script);
    const { characters, regular, bold } = script.metrics;
    return (isBold ? bold : regular)[characters.indexOf(character)] as number;
  }
}

/** One line without the characters that SVG forbids or that reorder text. */
export function fitForSvg(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Bidi_Control}\p{Noncharacter_Code_Point}]+/gu, " ")
    .trim()
    .normalize();
}

const IDEOGRAPH = /[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e]/;
/** In ems: what a browser may need for a character from a font of its own, such as an emoji. */
const WIDEST = 1.3;

function scriptOf(character: string): Script | undefined {
  return WRITING_SYSTEMS.find(({ metrics }) => metrics.characters.includes(character));
}

/** A segmenter is slow to start, and most names are ASCII. */
function graphemesOf(text: string): string[] {
  return /^[ -~]*$/.test(text)
    ? [...text]
    : Array.from(new Intl.Segmenter("en").segment(text), ({ segment }) => segment);
}
