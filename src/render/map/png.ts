// Pixels to a PNG. The rasteriser's own encoder runs in WebAssembly, and takes twenty times as long as Bun's deflate.

export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** RGBA, row by row. */
  readonly pixels: Uint8Array;
}

export function encodePng({ width, height, pixels }: Bitmap): Uint8Array {
  const stride = 4 * width;
  // Each row starts with a zero, for no filter: flat colours pack best as they are.
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const deflated = Bun.deflateSync(rows, { library: "libdeflate", level: 1 });
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", uint32(width), uint32(height), EIGHT_BIT_RGBA),
    chunk("IDAT", ZLIB_HEADER, deflated, uint32(Bun.hash.adler32(rows))),
    chunk("IEND"),
  ]);
}

const SIGNATURE = Uint8Array.fromHex("89504e470d0a1a0a");
const EIGHT_BIT_RGBA = Uint8Array.of(8, 6, 0, 0, 0);
const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);

function chunk(type: string, ...data: Uint8Array[]): Uint8Array {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(Bun.hash.crc32(body))]);
}

function uint32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
