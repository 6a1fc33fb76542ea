// The benchmark repositories, each at the commit that `repos.json` or `applications.json` pins.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import applications from "./applications.json";
import pins from "./repos.json";

export interface Pin {
  readonly github: string;
  readonly commit: string;
  /** A later commit, whose whole history is fetched too. */
  readonly until?: string;
}

export const REPOSITORIES: Readonly<Record<string, Pin>> = pins;
export const APPLICATIONS: Readonly<Record<string, Pin>> = applications;

/** The path of `name` in the folder of checkouts, cloned when it is absent. One at another commit is refused. */
export function checkout(folder: string, name: string): string {
  const all = { ...REPOSITORIES, ...APPLICATIONS };
  const pin = all[name];
  if (pin === undefined) throw new Error(`unknown repository ${name}; expected ${Object.keys(all).join(", ")}`);
  return checkoutOf(folder, name, pin);
}

export function checkoutOf(folder: string, name: string, pin: Pin): string {
  const path = resolve(folder, name);
  if (!existsSync(path)) {
    console.error(`Cloning ${pin.github} into ${path}`);
    // An interrupted clone must not pass for a checkout.
    const partial = `${path}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    git(partial, "init", "--quiet");
    git(
      partial,
      "fetch",
      "--quiet",
      ...(pin.until ? [] : ["--depth=1"]),
      `https://github.com/${pin.github}.git`,
      pin.until ?? pin.commit,
    );
    git(partial, "checkout", "--quiet", "--detach", pin.commit);
    renameSync(partial, path);
  }
  const head = git(path, "rev-parse", "HEAD");
  if (head !== pin.commit) throw new Error(`${path} is at ${head}, but the benchmark pins ${pin.commit}`);
  return path;
}

/** One checkout that goes from commit to commit, so that its index is only brought up to date. */
export function movedTo(folder: string, name: string, pin: Pin): string {
  const path = resolve(folder, name);
  if (!existsSync(path)) return checkoutOf(folder, name, pin);
  const isThere = spawnSync("git", ["cat-file", "-e", pin.commit], { cwd: path }).status === 0;
  if (!isThere) git(path, "fetch", "--quiet", "--depth=1", `https://github.com/${pin.github}.git`, pin.commit);
  git(path, "checkout", "--quiet", "--force", "--detach", pin.commit);
  return path;
}

export function git(folder: string, ...args: string[]): string {
  return execFileSync("git", args, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  }).trim();
}
