// What the source reader shows of a file of any kind, and of one that has changed since it was indexed.

import { expect, test } from "bun:test";
import type { Workspace } from "../src/operations/operation.ts";
import { withSources } from "../src/operations/workspace/sources.ts";
import { openIndex } from "../src/store/database.ts";
import { type Fixture, fixture } from "./support/fixture.ts";
import { graphOf } from "./support/graph.ts";

function shown(project: Fixture, path: string): string {
  const index = openIndex(project.path("../data"));
  try {
    const workspace = { project: { root: project.root }, index } as Workspace;
    return withSources(workspace, ({ reader, source }) => {
      const file = reader.fileAt(path);
      return file ? source.showableLines(file).join("\n").replaceAll("«hidden by spectra»", "█") : "not indexed";
    });
  } finally {
    index.close();
  }
}

/** ⟦ and ⟧ enclose all that must be blanked, and no more. */
const FILES: Record<string, string> = {
  ".env.example": '⟦# was: plain⟧\nexport HOST=⟦db⟧\nNOTE=⟦"one⟧\n⟦two: three"⟧\nEMPTY=\nPORT=⟦1⟧',
  "config/app.yml": "db:\n  - host: ⟦db⟧\n  - ⟦item⟧\n  note: |\n    ⟦one: two⟧\n  next: ⟦[a, b]⟧",
  "app.toml": '[db]\nhost = ⟦"db"⟧\nlist = [\n  ⟦"one",⟧\n]',
  "appsettings.json": '{\n  "Db": {\n    "Host": ⟦"db"⟧\n  }\n}',
  "web.config": '<?xml version="⟦1.0⟧"?>\n<add key="⟦a⟧" value=\'⟦b>c⟧\'/>\n<host>⟦db⟧</host>⟦<!-- old -->⟧',
  "keys/server.key": "⟦plain⟧\n⟦text==⟧",
  "secrets/db": "⟦plain⟧",
  "package.json": '{ "main": "index.js", "token": "⟦hunter22⟧" }',
  ".github/workflows/ci.yml": "env:\n  MODE: fast\n  DB_PASSWORD: ⟦postgres⟧\n  TOKEN: $TOKEN",
  Dockerfile: "RUN make serve\nENV DB_PASSWORD=⟦hunter⟧",
  "a.py": 'SECRET = """⟦Zq9x7Lm2Np4Qr8⟧\n⟦St1UvZq9x7⟧"""\nlogin(password=password1)',
};

test.each(Object.entries(FILES))("%s", async (path, marked) => {
  for (const newline of ["\n", "\r\n"]) {
    using project = fixture().write(path, `\uFEFF${marked.replace(/[⟦⟧]/g, "").replaceAll("\n", newline)}`);
    await graphOf(project);
    expect(shown(project, path)).toBe(marked.replace(/⟦[^⟧]*⟧/g, "█"));
  }
});

test("the ranges of the index are not applied to newer text", async () => {
  using project = fixture().write("a.py", 'password = "hunter"\n').write("a.tf", "");
  await graphOf(project);
  project.write("a.py", 'import os, sys, json\npassword = "other"\n');
  project.write("a.tf", 'variable "db_password" {\n  default = "other"\n}\n');
  expect(shown(project, "a.py")).toBe('import os, sys, json\npassword = "█"');
  expect(shown(project, "a.tf")).toContain('default = "█"');
});
