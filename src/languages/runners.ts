// The customary command that runs given tests, by language and by the build files around them. Spectra runs none.

import { posix } from "node:path";
import { shellQuoted } from "../text/shell.ts";
import { foldersAbove, joinPath } from "./shared/paths.ts";

export interface TestSelection {
  readonly path: string;
  readonly language: string;
}

/** Whether the project has a file at this path. */
type Exists = (path: string) => boolean;

/** Shell commands, to be run in the root. A file whose runner is not known has none. */
export function testCommands(tests: readonly TestSelection[], exists: Exists): string[] {
  const commands = new Map<string, { head: Words; tail: Set<string> }>();
  for (const test of tests) {
    const [head, tail = []] = RUNNERS[test.language]?.(test, exists) ?? [];
    if (head === undefined) continue;
    const command = commands.get(head.join(" ")) ?? { head, tail: new Set() };
    for (const word of tail) command.tail.add(word);
    commands.set(head.join(" "), command);
  }
  return [...commands.values()].map(({ head, tail }) => [...head, ...tail].map(shellWord).join(" "));
}

type Words = readonly string[];
/** Tests whose commands have the same head share one, with all their tails. */
type Runner = (test: TestSelection, exists: Exists) => readonly [head: Words, tail?: Words] | undefined;

const packageScript: Runner = ({ path }, exists) => {
  if (!exists("package.json")) return undefined;
  if (exists("pnpm-lock.yaml")) return [["pnpm", "test"], [operand(path)]];
  if (exists("yarn.lock")) return [["yarn", "test"], [operand(path)]];
  return [exists("bun.lock") ? ["bun", "run", "test"] : ["npm", "test", "--"], [operand(path)]];
};

const jvmBuild: Runner = ({ path }, exists) => {
  const pom = nearest(path, "pom.xml", exists);
  if (pom !== undefined) return [["mvn", "-f", operand(pom), "test", `-Dtest=${stemOf(path)}`]];
  return exists("gradlew") ? [["./gradlew", "test", "--tests", `*${stemOf(path)}`]] : undefined;
};

const RUNNERS: Readonly<Record<string, Runner>> = {
  javascript: packageScript,
  typescript: packageScript,
  tsx: packageScript,
  java: jvmBuild,
  kotlin: jvmBuild,
  groovy: jvmBuild,
  python: ({ path }) => [["pytest"], [operand(path)]],
  go: ({ path }, exists) => {
    const module = posix.dirname(nearest(path, "go.mod", exists) ?? "go.mod");
    const folder = posix.relative(module, posix.dirname(path));
    return [["go", "test", ...(module === "." ? [] : ["-C", operand(module)])], [folder ? `./${folder}` : "."]];
  },
  rust: ({ path }, exists) => {
    const manifest = nearest(path, "Cargo.toml", exists);
    if (manifest === undefined) return undefined;
    const head = ["cargo", "test", ...(manifest === "Cargo.toml" ? [] : ["--manifest-path", operand(manifest)])];
    const crate = posix.dirname(manifest);
    const inCrate = posix.relative(crate, path);
    const target = /^tests\/(\w[\w-]*)\.rs$/.exec(inCrate)?.[1];
    // Beside such a file, the others are its modules and no targets of their own.
    const isOneTarget = ["tests/tests.rs", "tests/main.rs"].some((name) => exists(posix.join(crate, name)));
    if (target !== undefined && !isOneTarget) return [[...head, "--test", target]];
    const module = /^src\/(?!bin\/|lib\.rs|main\.rs)([\w/]+?)(?:\/mod)?\.rs$/.exec(inCrate)?.[1];
    return module === undefined ? [head] : [[...head, "--"], [module.replaceAll("/", "::")]];
  },
  php: ({ path }, exists) => (exists("composer.json") ? [["vendor/bin/phpunit"], [operand(path)]] : undefined),
  ruby: ({ path }) => (path.endsWith("_spec.rb") ? [["rspec"], [operand(path)]] : [["ruby", "-Itest", operand(path)]]),
  csharp: ({ path }) => [["dotnet", "test", "--filter", `FullyQualifiedName~${stemOf(path)}`]],
  scala: ({ path }, exists) => (exists("build.sbt") ? [["sbt", `testOnly *${stemOf(path)}`]] : undefined),
  swift: ({ path }, exists) => (exists("Package.swift") ? [["swift", "test", "--filter", stemOf(path)]] : undefined),
  dart: ({ path }) => [["dart", "test"], [operand(path)]],
  elixir: ({ path }) => [["mix", "test"], [operand(path)]],
  zig: ({ path }) => [["zig", "test", operand(path)]],
};

/** The file of this name in the nearest folder above `path`. */
function nearest(path: string, name: string, exists: Exists): string | undefined {
  return foldersAbove(path)
    .map((folder) => joinPath(folder, name))
    .find((each) => exists(each));
}

/** Only what can be a class's name, since build tools read their filters as commands. */
function stemOf(path: string): string {
  return posix.parse(path).name.replace(/[^\p{L}\p{N}_]/gu, "");
}

/** A path must not pass for an option, or for a file of options. */
function operand(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

function shellWord(word: string): string {
  return /^[\w./=:@+-]+$/.test(word) ? word : shellQuoted(word);
}
