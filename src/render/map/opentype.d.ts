// The part of opentype.js that maps use. Its published types would bring in the browser's, which clash with Bun's.

declare module "opentype.js" {
  export interface Font {
    readonly unitsPerEm: number;
    charToGlyph(character: string): { readonly advanceWidth?: number };
    charToGlyphIndex(character: string): number;
  }
  export function parse(bytes: ArrayBuffer, options: { readonly lowMemory: boolean }): Font;
}
