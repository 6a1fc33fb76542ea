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

let loading: Promise<void> | undefined;

export async function drawMap(query: string, map: CodeMap): Promise<Picture> {
  loading ??= initWasm(readWasm(rasteriser));
  const typeface = new Typeface();
  const drawing = drawScene(query, map, await composeScene(map, typeface), typeface);
  await loading;
  const font = { fontBuffers: typeface.outlines, defaultFontFamily: "Inter" };
  const document = new Resvg(svgDocument(typeface.drawable(drawing)), { font });
  const image = document.render();
  const png = image.asPng();
  image.free();
  document.free();
  return { svg: svgDocument(drawing, typeface), png };
}
