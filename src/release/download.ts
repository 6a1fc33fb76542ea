// Reads the files of a release and checks them against its checksums. No other module uses the network.

import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../model/errors.ts";
import { CHECKSUMS_FILE, sha256 } from "./platforms.ts";

/** Gives a file of the release, and only one that has the listed checksum. */
export type Release = (name: string) => Promise<Uint8Array>;

/** `location` is the address or the absolute path of the folder that holds the release's files. */
export async function openRelease(location: string): Promise<Release> {
  const lines = new TextDecoder().decode(await read(location, CHECKSUMS_FILE)).matchAll(/^([\da-f]{64}) [ *](.+)$/gm);
  const checksums = new Map([...lines].map(([, checksum, name]) => [name, checksum]));
  return async (name) => {
    if (!checksums.has(name)) throw new Failure(`the release's ${CHECKSUMS_FILE} does not list ${name}`);
    const content = await read(location, name);
    if (sha256(content) !== checksums.get(name)) {
      throw new Failure(`${name} does not match its checksum; nothing was changed`);
    }
    return content;
  };
}

async function read(location: string, name: string): Promise<Uint8Array> {
  const address = `${location.replace(/\/+$/, "")}/${name}`;
  try {
    if (isAbsolute(location)) return await Bun.file(join(location, name)).bytes();
    return await (address.startsWith("file:") ? Bun.file(fileURLToPath(address)).bytes() : download(address));
  } catch (error) {
    throw new Failure(`cannot read ${address.replace(/\/\/[^/]*@/, "//")}: ${(error as Error).message}`);
  }
}

/** The checksums come from the same place as the archive, so they are worth only as much as the connection. */
async function download(address: string): Promise<Uint8Array> {
  const isProtected = (url: string): boolean =>
    /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\/)/.test(url);
  if (!isProtected(address))
    throw new Error("a release is read over https, from this machine or from an absolute path");
  const response = await fetch(address);
  if (!isProtected(response.url)) throw new Error("it redirects to an address without https");
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.bytes();
}
