// The platforms of a release, and the names of its files. install.sh and install.ps1 spell the same names.

export const PLATFORMS = [
  "linux-x64",
  "linux-arm64",
  "linux-x64-musl",
  "linux-arm64-musl",
  "darwin-x64",
  "darwin-arm64",
  "windows-x64",
  "windows-arm64",
] as const;

export type Platform = (typeof PLATFORMS)[number];

export const CHECKSUMS_FILE = "SHA256SUMS";
export const VERSION_FILE = "VERSION";

export function isWindows(platform: Platform): boolean {
  return platform.startsWith("windows-");
}

/** Holds no version, so that one address can always serve the latest release. */
export function archiveName(platform: Platform): string {
  return `spectra-${platform}.${isWindows(platform) ? "zip" : "tar.gz"}`;
}

export function executableName(platform: Platform): string {
  return isWindows(platform) ? "spectra.exe" : "spectra";
}

export function sha256(content: Uint8Array | string): string {
  return Bun.CryptoHasher.hash("sha256", content, "hex");
}
