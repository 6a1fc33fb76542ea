// Lists the call sites of Kotlin sources as the compiler resolves them:
// `bun bench/graph/references/kotlin.ts CHECKOUT OUT.jsonl.gz GLOB [JAR…]`. What matches the glob is compiled as one module.
// It needs a JDK and Kotlin 2.3 at `KOTLIN_HOME`, and downloads nothing. So a call into a library that is neither given
// nor comes with the compiler stays unresolved and is not listed.

import { execFileSync, spawnSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const UNRESOLVED = '{"unresolved":true}';

const [checkout, out, glob, ...jars] = process.argv.slice(2);
const home = process.env.KOTLIN_HOME;
if (!checkout || !out || !glob || !home)
  throw new Error("usage: KOTLIN_HOME=FOLDER bun bench/graph/references/kotlin.ts CHECKOUT OUT.jsonl.gz GLOB [JAR…]");

const kotlinc = join(home, "bin/kotlinc");
const library = (name: string): string => join(home, "lib", `${name}.jar`);
const scratch = mkdtempSync(join(tmpdir(), "kotlin-references-"));
const sources = globSync(glob, { cwd: checkout })
  .filter((path) => /\.(?:kt|java)$/.test(path))
  .map((path) => resolve(checkout, path))
  .sort();
const common = sources.filter((path) => path.includes("/commonMain/"));
const standard = ["kotlin-test", "kotlin-test-junit", "kotlinx-coroutines-core-jvm"].map(library);
const options = [
  ...["-J-Xmx4g", "-nowarn", `-Xplugin=${buildPlugin()}`, "-d", join(scratch, "classes")],
  ...["-cp", [...standard, ...jars.map((jar) => resolve(jar))].join(delimiter)],
  ...(common.length > 0 ? ["-Xmulti-platform", `-Xcommon-sources=${common.join()}`] : []),
];
// The compilation is expected to fail, so only a crash or silence tells that the sites are incomplete.
const compiled = spawnSync(kotlinc, [...options, ...sources], { cwd: checkout, encoding: "utf8", maxBuffer: Infinity });
rmSync(scratch, { recursive: true });
if (compiled.stdout === "" || (compiled.status !== 0 && compiled.status !== 1)) throw new Error(compiled.stderr);
const lines = compiled.stdout.trimEnd().split("\n");
const sites = lines.filter((line) => line !== UNRESOLVED);
writeFileSync(out, Bun.gzipSync(`${sites.join("\n")}\n`));
console.log(`${sites.length} sites; ${lines.length - sites.length} calls were not resolved`);

function buildPlugin(): string {
  const classes = join(scratch, "plugin");
  const services = join(classes, "META-INF/services");
  mkdirSync(services, { recursive: true });
  writeFileSync(join(services, "org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar"), "CallSites");
  execFileSync(kotlinc, [
    "-Xcontext-parameters",
    "-opt-in=org.jetbrains.kotlin.compiler.plugin.ExperimentalCompilerApi,org.jetbrains.kotlin.fir.symbols.SymbolInternals",
    ...["-cp", library("kotlin-compiler"), "-d", classes, join(import.meta.dir, "CallSites.kt")],
  ]);
  const jar = join(scratch, "plugin.jar");
  execFileSync("jar", ["cf", jar, "-C", classes, "."]);
  return jar;
}
