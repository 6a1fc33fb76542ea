// Writes the folder of a release: an archive for each platform, the installers, the manifests and their checksums.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../package.json";
import {
  archiveName,
  CHECKSUMS_FILE,
  executableName,
  type Platform,
  sha256,
  VERSION_FILE,
} from "../src/release/platforms.ts";
import { archive } from "./archive.ts";
import { compile } from "./compile.ts";
import { type Download, homebrewFormula, scoopManifest } from "./manifests.ts";
import { thirdPartyNotices } from "./notices.ts";
import { ROOT } from "./runtimes.ts";

export interface ReleaseOptions {
  readonly folder: string;
  readonly platforms: readonly Platform[];
  /** Where the folder will be served. Without it, the manifests name the folder and the installers must be told. */
  readonly releaseUrl: string | undefined;
}

export async function buildRelease({ folder, platforms, releaseUrl: given }: ReleaseOptions): Promise<void> {
  const releaseUrl = given?.replace(/\/+$/, "");
  // The address is written into Ruby, shell and PowerShell strings.
  if (releaseUrl !== undefined && !/^(https?|file):\/\/[\w.~:/%+[\]-]+$/.test(releaseUrl)) {
    throw new Error("SPECTRA_RELEASE_URL must be the plain URL of a folder, with other characters percent-encoded");
  }
  mkdirSync(folder, { recursive: true });
  const checksums: string[] = [];
  const write = (name: string, content: string | Uint8Array): string => {
    writeFileSync(join(folder, name), content);
    const checksum = sha256(content);
    checksums.push(`${checksum}  ${name}\n`);
    return checksum;
  };

  const downloads: Download[] = [];
  let notices = "";
  for (const platform of platforms) {
    const { executable, inputs } = await compileToBytes(platform, releaseUrl);
    notices ||= thirdPartyNotices(inputs);
    const packed = archive(platform, executable, { LICENSE: read("LICENSE"), [NOTICES_FILE]: notices });
    downloads.push({ platform, checksum: write(archiveName(platform), packed) });
    console.log(`${archiveName(platform)}: ${megabytes(packed)}, unpacked ${megabytes(executable)}`);
  }

  const manifestUrl = releaseUrl ?? pathToFileURL(folder).href;
  write("spectra.rb", homebrewFormula(manifestUrl, downloads));
  write("spectra.json", scoopManifest(manifestUrl, downloads));
  for (const name of ["install.sh", "install.ps1"])
    write(name, read(name).replace(DEFAULT_URL, `$1'${releaseUrl ?? ""}'`));
  write(NOTICES_FILE, notices);
  write(VERSION_FILE, `${version}\n`);
  writeFileSync(join(folder, CHECKSUMS_FILE), checksums.join(""));
}

const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";
const DEFAULT_URL = /(default_url=|\$defaultUrl = )''/;

async function compileToBytes(
  platform: Platform,
  releaseUrl: string | undefined,
): Promise<{ executable: Uint8Array; inputs: string[] }> {
  const folder = mkdtempSync(join(tmpdir(), "spectra-release-"));
  try {
    const outfile = join(folder, executableName(platform));
    const inputs = await compile({ outfile, platform, releaseUrl });
    return { executable: readFileSync(outfile), inputs };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A checkout on Windows may have turned the line ends, which a shell cannot read. */
function read(name: string): string {
  return readFileSync(join(ROOT, name), "utf8").replaceAll("\r\n", "\n");
}

function megabytes({ length }: Uint8Array): string {
  return `${(length / 1e6).toFixed(1)} MB`;
}
