// Compiles Spectra into one executable: `bun build.ts [--outfile PATH] [--target bun-OS-ARCH]`.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

const root = import.meta.dir;
const { values } = parseArgs({ options: { outfile: { type: "string" }, target: { type: "string" } } });
const outfile = resolve(values.outfile ?? join(root, "dist", "spectra"));

await Bun.build({
  root: join(root, "src"),
  entrypoints: ["main.ts", "sync/worker.ts", "sync/link-worker.ts"].map((entry) => join(root, "src", entry)),
  // With bytecode in separate chunks, a command pays only for the modules that it imports.
  bytecode: true,
  splitting: true,
  format: "esm",
  minify: { syntax: true, whitespace: true },
  plugins: [compressWasm()],
  define: { SOURCE_DIGEST: JSON.stringify(sourceDigest()) },
  compile: {
    outfile,
    ...(values.target && { target: values.target as Bun.Build.CompileTarget }),
    // The binary starts in repositories that nobody has vetted; these files could make it run their code.
    autoloadBunfig: false,
    autoloadDotenv: false,
    autoloadTsconfig: false,
    autoloadPackageJson: false,
  },
});
console.log(`Built ${outfile}`);

/** Grammars are tables that shrink to a tenth. Only the ones that a repository needs are unpacked. */
function compressWasm(): Bun.BunPlugin {
  return {
    name: "compress-wasm",
    setup(build): void {
      build.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
        contents: await Bun.zstdCompress(await Bun.file(path).bytes(), { level: 9 }),
        loader: "file",
      }));
    },
  };
}

/** Part of the index's version, so that an index made by other code or other grammars is rebuilt. */
function sourceDigest(): string {
  const sources = [...new Bun.Glob("src/**").scanSync(root)].filter((path) => !path.endsWith(".test.ts"));
  const hasher = new Bun.CryptoHasher("sha256");
  for (const path of [...sources.map((source) => source.replaceAll("\\", "/")).sort(), "package-lock.json"]) {
    hasher.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hasher.digest("hex").slice(0, 16);
}
