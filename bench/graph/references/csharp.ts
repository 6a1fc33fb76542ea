// Lists the call sites of C# projects as Roslyn resolves them: `bun bench/graph/references/csharp.ts CHECKOUT OUT.jsonl.gz`.
// It needs the .NET SDK at `DOTNET_ROOT`, and downloads nothing. So a call into a package stays unresolved and is not
// listed, while one into .NET or ASP.NET Core is.

import { execFileSync } from "node:child_process";
import { copyFileSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const [checkout, out] = process.argv.slice(2);
const sdk = process.env.DOTNET_ROOT;
if (!checkout || !out || !sdk)
  throw new Error("usage: DOTNET_ROOT=SDK bun bench/graph/references/csharp.ts CHECKOUT OUT.jsonl.gz");

const inSdk = (pattern: string): string[] => globSync(join(sdk, pattern)).sort();
const dotnet = (...args: string[]): Buffer<ArrayBuffer> =>
  execFileSync(join(sdk, "dotnet"), args, {
    env: { ...process.env, DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });

const [compiler = ""] = inSdk("sdk/*/Roslyn/bincore");
const roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"].map((name) => join(compiler, name));
const scratch = mkdtempSync(join(tmpdir(), "csharp-references-"));
const program = join(scratch, "CallSites.dll");
const libraries = [...inSdk("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll"), ...roslyn].map((path) => `-r:${path}`);
dotnet(join(compiler, "csc.dll"), `-out:${program}`, ...libraries, join(import.meta.dir, "CallSites.cs"));
for (const path of roslyn) copyFileSync(path, join(scratch, basename(path)));
copyFileSync(join(compiler, "csc.runtimeconfig.json"), join(scratch, "CallSites.runtimeconfig.json"));
writeFileSync(out, Bun.gzipSync(dotnet(program, resolve(checkout), ...inSdk("packs/*.Ref/*/ref/*"))));
rmSync(scratch, { recursive: true });
