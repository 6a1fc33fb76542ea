// Bun's runtime for each platform. Those of other platforms are npm packages, checked against the lock file.

import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isWindows, PLATFORMS, type Platform } from "../src/release/platforms.ts";

export const ROOT = join(import.meta.dir, "..");

export function hostPlatform(): Platform {
  const system = process.platform === "win32" ? "windows" : process.platform;
  const isMusl = system === "linux" && !(process.report.getReport() as Report).header.glibcVersionRuntime;
  return parsePlatform(`${system}-${process.arch}${isMusl ? "-musl" : ""}`);
}

export function parsePlatform(name: string): Platform {
  const platform = PLATFORMS.find((known) => known === name);
  if (platform === undefined) throw new Error(`unknown platform "${name}"; expected one of ${PLATFORMS.join(", ")}`);
  return platform;
}

/** Returns the runtime's path, after downloading it once. */
export async function runtimeFor(platform: Platform): Promise<string> {
  const name = `@oven/bun-${platform.replace("arm64", "aarch64")}`;
  const { packages } = await Bun.file(join(ROOT, "package-lock.json")).json();
  const { version, integrity } = packages[`node_modules/${name}`];
  if (version !== Bun.version) throw new Error(`cross-compiling needs Bun ${version}, and this is ${Bun.version}`);
  const runtime = join(CACHE, `${platform}-${version}`);
  if (existsSync(runtime)) return runtime;

  mkdirSync(CACHE, { recursive: true });
  const tarball = join(CACHE, (await Bun.$`npm pack --loglevel=error ${name}@${version}`.cwd(CACHE).text()).trim());
  const packed = await Bun.file(tarball).bytes();
  rmSync(tarball);
  if (`sha512-${Bun.CryptoHasher.hash("sha512", packed, "base64")}` !== integrity) {
    throw new Error(`${name} does not match package-lock.json`);
  }
  const member = `package/bin/bun${isWindows(platform) ? ".exe" : ""}`;
  const content = (await new Bun.Archive(packed).files(member)).get(member);
  if (content === undefined) throw new Error(`${name} holds no ${member}`);
  await Bun.write(`${runtime}.part`, content);
  renameSync(`${runtime}.part`, runtime);
  return runtime;
}

const CACHE = join(ROOT, "node_modules", ".cache", "runtimes");

interface Report {
  readonly header: { readonly glibcVersionRuntime?: string };
}
