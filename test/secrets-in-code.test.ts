// What is blanked in each language's source. A case is a file in which ⟦ and ⟧ enclose all that must be, and no more.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { languageNamed, languageOf } from "../src/languages/registry.ts";
import { parseFile } from "../src/parse/parse.ts";
import { blankRanges } from "../src/text/secrets/blanks.ts";
import { findSecrets } from "../src/text/secrets.ts";
import { fixture, parseFixture } from "./support/fixture.ts";
import { graphOf } from "./support/graph.ts";

const CASES = [...parseFixture(readFileSync(join(import.meta.dir, "secrets-in-code.txt"), "utf8"))];

async function parsed(path: string, text: string) {
  const language = languageOf(path, text);
  return language ? parseFile(path, text, language, languageNamed) : { secrets: findSecrets(text) };
}

test.each(CASES)("%s has its secrets blanked, and nothing else", async (path, written) => {
  for (const marked of [written, written.replaceAll("\n", "\r\n")]) {
    const text = marked.replace(/[⟦⟧]/g, "");
    const file = await parsed(path, text);
    expect(blankRanges(text, file.secrets, "█")).toBe(marked.replace(/⟦[^⟧]*⟧/g, "█"));
    expect(JSON.stringify(file)).not.toMatch(/zq9|hunter/i);
  }
});

test.each(CASES)("%s keeps no secret when it is newer than the index", (path, marked) => {
  const text = marked.replace(/[⟦⟧]/g, "");
  const secrets = findSecrets(text, undefined, languageOf(path, text)?.secretsIn?.(text));
  expect(blankRanges(text, secrets)).not.toMatch(/zq9|hunter/i);
});

test("no secret reaches the index through a name, a route or a request, nor an answer through the stored ranges", async () => {
  using project = fixture(`
    //- /server.ts
    import express from "express";
    const app = express();
    app.get("/hook/ghp_Zq9x7Lm2Np4Qr8St1UvZq9x7Lm2Np4Qr8St1", () => {});
    fetch("https://app:hunter2@example.com/hook?token=hunter22");
    //- /server.test.ts
    test("logs in with password=hunter22", () => {});
    //- /app.py
    from flask import Flask
    app = Flask(__name__)
    @app.route("/admin?secret=hunter22")
    def admin(password="hunter22"): pass
  `);
  for (const [path, marked] of CASES.filter(([path]) => /\.(?:py|ts|sh|md)$/.test(path)))
    project.write(`cases/${path}`, marked.replace(/[⟦⟧]/g, ""));
  const { exported } = await graphOf(project);
  expect(exported).toContain("GET /hook/");
  using db = new Database(project.path("../data/index.db"), { readonly: true });
  const facts = db.query("SELECT packed FROM facts").values().flat() as Uint8Array[];
  const terms = db.query("SELECT term FROM frequencies").values().flat();
  expect(terms.join(" ")).toContain("password");
  const packet = project.run(["context", "password secret", "--budget", "2000"]).stdout;
  const source = project.run(["node", "--file", "cases/a.sh"]).stdout;
  expect(source).toContain("DB_PASSWORD=«hidden by spectra»");
  const everything = [exported, ...terms, ...facts.map((packed) => Bun.zstdDecompressSync(packed)), packet, source];
  expect(everything.join(" ").match(/.{0,30}(?:zq9|hunter).{0,10}/gi)).toBeNull();
});
