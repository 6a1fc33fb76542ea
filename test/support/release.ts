// Release folders for the tests of the installers and of `spectra upgrade`, and a way to serve one on loopback.

import { join } from "node:path";
import { archive } from "../../packaging/archive.ts";
import { archiveName, type Platform, sha256 } from "../../src/release/platforms.ts";
import type { Fixture, Outcome } from "./fixture.ts";

/** Writes `release/`, whose executables are scripts that print their version and platform, and returns its path. */
export function smallRelease(project: Fixture, version: string, platforms: readonly Platform[], script = ""): string {
  const files = new Map<string, Uint8Array | string>([["VERSION", `${version}\n`]]);
  for (const platform of platforms) {
    const executable = Buffer.from(`#!/bin/sh\n${script || `echo spectra ${version} ${platform}`}\n`);
    files.set(archiveName(platform), archive(platform, executable, { LICENSE: "MIT" }));
  }
  for (const [name, content] of files) project.write(`release/${name}`, content);
  project.write("release/SHA256SUMS", [...files].map(([name, content]) => `${sha256(content)}  ${name}\n`).join(""));
  return project.path("release");
}

export function serve(folder: string): { url: string; requests: string[] } & Disposable {
  const requests: string[] = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch({ url }): Promise<Response> {
      const { pathname } = new URL(url);
      requests.push(pathname);
      const file = Bun.file(join(folder, pathname));
      return (await file.exists()) ? new Response(file) : new Response("", { status: 404 });
    },
  });
  return { url: server.url.origin, requests, [Symbol.dispose]: () => void server.stop(true) };
}

/** Unlike the fixture's own way to run a program, this leaves the test's server free to answer. */
export async function runAsync(
  project: Fixture,
  command: string[],
  env: Record<string, string> = {},
): Promise<Outcome> {
  const child = Bun.spawn(command, { cwd: project.root, env: { ...project.env, ...env }, stderr: "pipe" });
  const [stdout, stderr, status] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { status, stdout, stderr };
}
