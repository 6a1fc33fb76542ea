// Packs an executable and its licences as the platform's users expect: a zip for Windows, a tarball elsewhere.

import { zipSync } from "fflate";
import { createTar } from "nanotar";
import { executableName, isWindows, type Platform } from "../src/release/platforms.ts";

/** The same files give the same bytes, whoever packs them and whenever. */
export function archive(platform: Platform, executable: Uint8Array, texts: Record<string, string>): Uint8Array {
  const files = [
    { name: executableName(platform), data: executable, attrs: { mode: "755" } },
    ...Object.entries(texts).map(([name, text]) => ({ name, data: Buffer.from(text), attrs: { mode: "644" } })),
  ];
  if (isWindows(platform)) {
    const entries = files.map(({ name, data, attrs }) => [
      name,
      [data, { os: UNIX, attrs: Number.parseInt(attrs.mode, 8) << 16 }],
    ]);
    // A zip holds local time.
    return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) });
  }
  const tar = createTar(files, { attrs: { uid: 0, gid: 0, mtime: Date.UTC(2000, 0, 1) } });
  // The library's padding can be shorter than the two empty blocks that end a tarball.
  return Bun.gzipSync(Buffer.concat([tar, Buffer.alloc(1024)]), { library: "libdeflate", level: 7 });
}

/** With this as a zip's system, the modes hold where WSL or Cygwin unpacks it. */
const UNIX = 3;
