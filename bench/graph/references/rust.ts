// Lists the call sites of a Cargo project as rust-analyzer resolves them: `bun bench/graph/references/rust.ts CHECKOUT OUT.jsonl.gz`.
// It needs cargo, rustc, the standard library's source and rust-analyzer, and downloads and builds nothing. So a call
// into another project's crate stays unresolved and is not listed, while one into the standard library is.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { CallSite } from "../call-sites.ts";

interface Package {
  readonly name: string;
  readonly manifest_path: string;
  readonly features: Readonly<Record<string, readonly string[]>>;
  readonly dependencies: readonly { name: string; rename: string | null; kind: string | null }[];
  readonly targets: readonly { name: string; kind: readonly string[]; src_path: string; edition: string }[];
}

/** A vertex or an edge of an LSIF dump. */
interface Element {
  readonly id: number;
  readonly label: string;
  readonly uri?: string;
  readonly start?: { line: number; character: number };
  readonly end?: { line: number; character: number };
  readonly outV?: number;
  readonly inV?: number;
  readonly inVs?: readonly number[];
  readonly result?: { contents: { value: string } };
}

/** Each depends on those before it. */
const STANDARD_CRATES = ["core", "alloc", "std", "proc_macro"];
const FUNCTION_HEADER = /^(?:pub(?:\([^)]*\))? )?(?:(?:const|async|unsafe|default|extern(?: "\w+")?) )*fn (\S+?)[<(]/m;
const BEFORE_ARGUMENTS = /^\s*(?:\(|::<.*>\()/;

const [checkout, out] = process.argv.slice(2);
if (!checkout || !out) throw new Error("usage: bun bench/graph/references/rust.ts CHECKOUT OUT.jsonl.gz");
const root = resolve(checkout);
const scratch = mkdtempSync(join(tmpdir(), "rust-references-"));
const project = join(scratch, "rust-project.json");
writeFileSync(project, JSON.stringify(describeProject()));
const sites = sitesIn(Bun.JSONL.parse(run("rust-analyzer", "lsif", project)) as Element[]);
rmSync(scratch, { recursive: true });
writeFileSync(out, Bun.gzipSync(sites.map((site) => `${JSON.stringify(site)}\n`).join("")));
console.log(`${sites.length} sites`);

function run(program: string, ...args: string[]): string {
  const env = { ...process.env, CARGO_NET_OFFLINE: "true", RA_LOG: "off" };
  return execFileSync(program, args, { cwd: root, env, encoding: "utf8", maxBuffer: Infinity });
}

/** Every target of the workspace as a crate, with all its features and its tests. */
function describeProject(): object {
  const { packages } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1")) as {
    packages: Package[];
  };
  const targets = packages.flatMap((owner) => owner.targets.map((target) => ({ owner, ...target })));
  const libraryOf = (name: string): number =>
    targets.findIndex(({ owner, kind }) => owner.name === name && kind.some((each) => /lib|macro/.test(each)));
  const crates = targets.map(({ owner, name, src_path, edition }, at) => ({
    display_name: name,
    root_module: src_path,
    edition,
    is_workspace_member: true,
    source: { include_dirs: [dirname(owner.manifest_path)], exclude_dirs: [] },
    cfg: ["test", "debug_assertions", ...Object.keys(owner.features).map((feature) => `feature="${feature}"`)],
    deps: [{ name: owner.name, rename: null, kind: null }, ...owner.dependencies].flatMap((dependency) => {
      const crate = libraryOf(dependency.name);
      // A library's own development dependencies may form a cycle.
      const library = targets[crate];
      if (!library || crate === at || (dependency.kind === "dev" && libraryOf(owner.name) === at)) return [];
      return { crate, name: (dependency.rename ?? library.name).replaceAll("-", "_") };
    }),
  }));
  const sysroot = run("rustc", "--print", "sysroot").trim();
  const library = join(sysroot, "lib/rustlib/src/rust/library");
  // Cargo cannot describe the standard library without a registry.
  const standard = STANDARD_CRATES.map((name, at) => ({
    display_name: name,
    root_module: join(library, name, "src/lib.rs"),
    edition: "2024",
    is_workspace_member: false,
    deps: STANDARD_CRATES.slice(0, at).map((below, crate) => ({ crate, name: below })),
  }));
  return { sysroot, sysroot_src: library, sysroot_project: { crates: standard }, crates };
}

/** Each name that means a function or method and is followed by arguments. */
function sitesIn(elements: readonly Element[]): CallSite[] {
  const byId = new Map(elements.map((element) => [element.id, element]));
  const edges = Map.groupBy(elements, ({ label, outV }) => `${label} ${outV}`);
  const follow = (from: readonly Element[], label: string): Element[] =>
    from
      .flatMap(({ id }) => edges.get(`${label} ${id}`) ?? [])
      .flatMap(({ inV, inVs }) => inVs ?? [inV as number])
      .map((id) => byId.get(id) as Element);
  const tokens = new Map<Element, { path: string; line: number; before: string; text: string; after: string }>();
  for (const document of elements.filter(({ label }) => label === "document")) {
    const file = fileURLToPath(document.uri as string);
    const path = relative(root, file);
    if (path.startsWith("..")) continue;
    const lines = readFileSync(file, "utf8").split("\n");
    for (const range of follow([document], "contains")) {
      const { start, end } = range as Required<Element>;
      const text = lines[start.line] ?? "";
      const [before, after] = [text.slice(0, start.character), text.slice(end.character)];
      tokens.set(range, {
        path,
        line: start.line + 1,
        before,
        text: text.slice(start.character, end.character),
        after,
      });
    }
  }
  return [...tokens].flatMap(([range, { path, line, before, text, after }]) => {
    if (!/^\w/.test(text) || !BEFORE_ARGUMENTS.test(after) || /\bfn\s+$/.test(before)) return [];
    const meaning = follow([range], "next");
    const hover = follow(meaning, "textDocument/hover")[0]?.result?.contents.value ?? "";
    // The signature comes before the rule, and the documentation after it.
    const name = FUNCTION_HEADER.exec(hover.split("\n---", 1)[0] as string)?.[1];
    if (!name) return [];
    const definitions = follow(follow(meaning, "textDocument/definition"), "item");
    // A derived method is the compiler's: its place is the name of a trait.
    const written = definitions.flatMap((each) => tokens.get(each) ?? []).filter((token) => token.text === name);
    return { path, from: line, line, name, targets: written.map((token) => [token.path, token.line] as const) };
  });
}
