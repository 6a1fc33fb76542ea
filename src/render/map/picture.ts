// A map as an SVG and a PNG. Both depend on nothing of the machine, so the same map gives the same bytes.

import { initWasm, Resvg } from "@resvg/resvg-wasm";
import rasteriser from "@resvg/resvg-wasm/index_bg.wasm" with { type: "file" };
import { readWasm } from "../../model/wasm.ts";
import type { CodeMap } from "../../select/map.ts";
import { composeScene } from "./scene.ts";
import { drawScene, svgDocument } from "./svg.ts";
import { Typeface } from "./typeface.ts";

export interface Picture {
  readonly svg: string;
  readonly png: Uint8Array;
}

export async function drawMap(query: string, map: CodeMap): Promise<Picture> {
  // The rasteriser compiles on other threads while the layout runs.
  void loadRasteriser();
  const typeface = new Typeface();
  const drawing = drawScene(query, map, await composeScene(map, typeface), typeface);
  return { svg: svgDocument(drawing, typeface), png: await rasterise(drawing, typeface, (image) => image.asPng()) };
}

/** `read` gets the image while its memory is still held. */
export async function rasterise<Result>(
  drawing: string,
  typeface: Typeface,
  read: (image: { readonly pixels: Uint8Array; asPng(): Uint8Array }) => Result,
): Promise<Result> {
  await loadRasteriser();
  const font = { fontBuffers: typeface.outlines, defaultFontFamily: "Inter" };
  const document = new Resvg(svgDocument(typeface.drawable(drawing)), { font });
  const image = document.render();
  try {
    return read(image);
  } finally {
    image.free();
    document.free();
  }
}

let loading: Promise<void> | undefined;

function loadRasteriser(): Promise<void> {
  loading ??= initWasm(readWasm(rasteriser));
  return loading;
}
