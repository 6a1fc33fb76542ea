// Lists the call sites of a Cargo project as rust-analyzer resolves them: `bun bench/graph/references/rust.ts CHECKOUT OUT.jsonl.gz`.
// It needs cargo, rustc, the standard library's source and rust-analyzer, and downloads and builds nothing. So a call
// into another project's crate stays unresolved and is not listed, while one into the standard library is.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { CallSite } from "../call-sites.ts";
import { Dump, type Token } from "./lsif.ts";

interface Package {
  readonly name: string;
  readonly manifest_path: string;
  readonly features: Readonly<Record<string, readonly string[]>>;
  readonly dependencies: readonly { name: string; rename: string | null; kind: string | null }[];
  readonly targets: readonly { name: string; kind: readonly string[]; src_path: string; edition: string }[];
}

/** Each depends on those before it. */
const STANDARD_CRATES = ["core", "alloc", "std", "proc_macro"];
const FUNCTION_HEADER = /^(?:pub(?:\([^)]*\))? )?(?:(?:const|async|unsafe|default|extern(?: "\w+")?) )*fn (\S+?)[<(]/m;
const MACRO_HEADER = /^(?:macro_rules!|(?:pub )?macro) (\w+)/m;
const BEFORE_ARGUMENTS = /^\s*(?:\(|::<.*>\(|!\s*[([{])/;

const [checkout, out] = process.argv.slice(2);
if (!checkout || !out) throw new Error("usage: bun bench/graph/references/rust.ts CHECKOUT OUT.jsonl.gz");
const root = resolve(checkout);
const scratch = mkdtempSync(join(tmpdir(), "rust-references-"));
const project = join(scratch, "rust-project.json");
writeFileSync(project, JSON.stringify(describeProject()));
const sites = sitesIn(new Dump(run("rust-analyzer", "lsif", project), root));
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

/** Each name that means a function, method or macro and is followed by arguments. */
function sitesIn(dump: Dump): CallSite[] {
  return dump.tokens.flatMap((token) => {
    const { path, line, before, text, after } = token;
    if (!/^\w/.test(text) || !BEFORE_ARGUMENTS.test(after) || /\bfn\s+$/.test(before)) return [];
    // The signature comes before the rule, and the documentation after it.
    const [header = ""] = dump.hoverOf(token).split("\n---", 1);
    const name = (after.startsWith("!") ? MACRO_HEADER : FUNCTION_HEADER).exec(header)?.[1];
    if (!name) return [];
    const targets = dump.definitionsOf(token).flatMap((definition) => placesOf(name, definition, dump));
    return { path, from: line, line, name, targets };
  });
}

/**
 * A function that a macro writes is given as the macro's use; its text in the macro is a target too.
 * A derived method is given as the name of a trait, and is the compiler's.
 */
function placesOf(name: string, { path, line, before, text, after }: Token, dump: Dump): CallSite["targets"] {
  if (text === name) return [[path, line]];
  const macro = /^(?:\w+::)*(\w+)!/.exec(text + after)?.[1];
  if (!macro) return [];
  const use = dump.tokens.find(
    (each) => each.path === path && each.line === line && each.text === macro && each.before.length >= before.length,
  );
  const written = (use ? dump.definitionsOf(use) : []).flatMap((definition) => {
    const lines = dump.linesOf(definition.path).slice(definition.line);
    const closing = `${/^\s*/.exec(definition.before)?.[0]}}`;
    const body = lines.slice(0, lines.indexOf(closing));
    return body.flatMap((each, at) =>
      new RegExp(`\\bfn ${name}\\b`).test(each) ? [[definition.path, definition.line + at + 1] as const] : [],
    );
  });
  return [[path, line], ...written];
}
