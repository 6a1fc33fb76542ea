// Compiles Spectra into one executable: `bun build.ts [--outfile PATH] [--target PLATFORM]`.
// `bun build.ts --release FOLDER [--target PLATFORM]...` writes a release, by default for every platform.

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./packaging/compile.ts";
import { hostPlatform, parsePlatform, ROOT } from "./packaging/runtimes.ts";
import { executableName, PLATFORMS } from "./src/release/platforms.ts";

const { values } = parseArgs({
  options: { outfile: { type: "string" }, release: { type: "string" }, target: { type: "string", multiple: true } },
});
const targets = values.target?.map(parsePlatform);
const releaseUrl = process.env.SPECTRA_RELEASE_URL || undefined;

if (values.release === undefined) {
  const [platform = hostPlatform(), ...others] = targets ?? [];
  if (others.length > 0) throw new Error("several targets need --release FOLDER");
  const outfile = resolve(values.outfile ?? join(ROOT, "dist", executableName(platform)));
  await compile({ outfile, platform, releaseUrl });
  console.log(`Built ${outfile}`);
} else {
  const { buildRelease } = await import("./packaging/release.ts");
  await buildRelease({ folder: resolve(values.release), platforms: targets ?? PLATFORMS, releaseUrl });
}
