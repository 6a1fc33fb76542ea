// A map as an SVG and a PNG. Both depend on nothing of the machine, so the same map gives the same bytes.

import { initWasm, Resvg } from "@resvg/resvg-wasm";
import rasteriser from "@resvg/resvg-wasm/index_bg.wasm" with { type: "file" };
import { readWasm } from "../../embedded/wasm.ts";
import type { CodeMap } from "../../select/map/map.ts";
import { type Bitmap, encodePng } from "./png.ts";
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
  return { svg: svgDocument(drawing, typeface), png: encodePng(await rasterise(drawing, typeface)) };
}

export async function rasterise(drawing: string, typeface: Typeface): Promise<Bitmap> {
  await loadRasteriser();
  const font = { fontBuffers: typeface.outlines, defaultFontFamily: "Inter" };
  const document = new Resvg(svgDocument(typeface.drawable(drawing)), { font });
  const image = document.render();
  try {
    return { width: image.width, height: image.height, pixels: image.pixels };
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
