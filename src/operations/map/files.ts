// Writes a map's files: to a folder that the user names, or to `artifacts/`, which keeps only the latest.

import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure } from "../../model/errors.ts";
import type { Project } from "../../project/project.ts";
import type { Picture } from "../../render/map/picture.ts";

/** Returns absolute paths. A name holds a digest of the picture, so no map replaces a different one. */
export function saveMap({ dataDir }: Project, picture: Picture, out?: string): Record<keyof Picture, string> {
  const folder = out === undefined ? join(dataDir, "artifacts") : resolve(out);
  const stem = join(folder, `map-${Bun.SHA256.hash(picture.svg, "hex").slice(0, 12)}`);
  const paths = { png: `${stem}.png`, svg: `${stem}.svg` };
  try {
    if (out === undefined && lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) rmSync(folder);
    mkdirSync(folder, { recursive: true });
    replace(paths.png, picture.png);
    replace(paths.svg, picture.svg);
  } catch (error) {
    throw new Failure(`cannot write the map to ${folder}: ${(error as Error).message}`);
  }
  if (out === undefined) prune(folder, Object.values(paths));
  return paths;
}

const KEPT_MAPS = 20;
const OWN_FILE = /^map-[0-9a-f]{12}\./;

/** A reader never sees half a file, and a link in the file's place is replaced rather than followed. */
function replace(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${crypto.randomUUID()}`;
  writeFileSync(partial, content, { flag: "wx" });
  renameSync(partial, path);
}

function prune(folder: string, latest: readonly string[]): void {
  const earlier = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && OWN_FILE.test(entry.name))
    .map(({ name }) => join(folder, name))
    .filter((path) => !latest.includes(path))
    .map((path) => ({ path, time: lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of earlier.slice((KEPT_MAPS - 1) * latest.length)) rmSync(path, { force: true });
}
