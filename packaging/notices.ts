// The notices of everything that is in the executable: Bun, npm packages, grammars, fonts and the vocabulary.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./runtimes.ts";

/** `inputs` are the files that the bundler read, so a package is listed exactly when it is used. */
export function thirdPartyNotices(inputs: readonly string[]): string {
  const bundled = inputs.flatMap((path) => path.match(/^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/) ?? []);
  // A macro reads the vocabulary, which the bundler does not count as an input.
  const folders = new Set([...bundled, join(ROOT, "node_modules", "gpt-tokenizer")]);
  const grammars = readdirSync(join(ROOT, "grammars"))
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(read("grammars", name)) as GrammarRecord);
  const sections = [
    "The Spectra executable contains the following software and data.",
    bunNotice(),
    ...[...folders].sort().map(packageNotice),
    ...new Set(grammars.map(grammarNotice).sort()),
    VOCABULARY_NOTICE,
    ...Object.entries(SHARED_TEXTS).map(([name, text]) => `Text of the licence ${name}\n\n${text()}`),
  ];
  return `${sections.map((section) => section.trim()).join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

interface GrammarRecord {
  readonly upstream: string;
  readonly license: string;
  readonly copyright?: string;
}

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license: string;
  readonly author?: string | { readonly name: string };
  readonly repository?: string | { readonly url: string };
}

/** The licences of those that ship no text of their own. */
const SHARED_TEXTS: Readonly<Record<string, () => string>> = {
  MIT: () => read("LICENSE").replace(/^[\s\S]*?(?=Permission is hereby granted)/, ""),
  "Apache-2.0": () => read("node_modules", "typescript", "LICENSE"),
  "MPL-2.0": () => "It is at https://mozilla.org/MPL/2.0/. Each covered package's source is where its entry says.",
};

const VOCABULARY_NOTICE = `The o200k_base vocabulary, from openai/tiktoken by way of gpt-tokenizer (MIT)
Copyright (c) 2022 OpenAI, Shantanu Jain`;

function bunNotice(): string {
  return `Bun ${Bun.version} (MIT)
Source: https://github.com/oven-sh/bun

Bun's runtime is linked statically with JavaScriptCore and other parts of WebKit (LGPL-2.0), whose source is at
https://github.com/oven-sh/WebKit, and with further libraries, among them BoringSSL, ICU, mimalloc, zstd, zlib-ng,
libdeflate and TinyCC (LGPL-2.1). LICENSE.md in Bun's source lists each with its licence and says how to relink Bun.
To use a relinked Bun, run Spectra's build.ts with it.`;
}

function packageNotice(folder: string): string {
  const { name, version, license, author, repository }: Manifest = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) requireSharedText(name, license);
  const heading = [
    `${name} ${version} (${license})`,
    ...(author ? [`By ${typeof author === "string" ? author : author.name}`] : []),
    ...(repository ? [`Source: ${typeof repository === "string" ? repository : repository.url}`] : []),
  ];
  return [heading.join("\n"), ...texts].join("\n\n");
}

function grammarNotice({ upstream, license, copyright = "" }: GrammarRecord): string {
  requireSharedText(upstream, license);
  return `The grammar ${upstream} (${license})\n${copyright}`;
}

function requireSharedText(name: string, license: string): void {
  if (!Object.hasOwn(SHARED_TEXTS, license))
    throw new Error(`${name} comes without the text of its licence, ${license}`);
}

function read(...path: readonly string[]): string {
  return readFileSync(join(ROOT, ...path), "utf8");
}
