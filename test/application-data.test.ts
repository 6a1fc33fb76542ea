// Messages, settings and schemas as a user of the built binary meets them.

import { expect, test } from "bun:test";
import { catalogAt, translationsAmong } from "../src/text/catalogs.ts";
import { fixture } from "./support/fixture.ts";

test("of each catalog's locales one is the source", () => {
  const sources = ["a/locales/en-US/common.json", "b/i18n/de.yml", "po/shop.pot", "res/values/strings.xml"];
  const others = ["a/locales/en-GB/common.json", "b/i18n/fr.yml", "po/en.po", "res/values-pt-rBR/strings.xml"];
  expect([...translationsAmong([...sources, ...others])].sort()).toEqual(others);
});

test("a file of settings is no catalog, whose values would be shown", () => {
  const paths = [
    "message_queue.properties",
    "db_it.properties",
    "messages/app-db.yml",
    "config/en.yml",
    "i18n/api.json",
  ];
  expect(paths.filter((path) => catalogAt(path))).toEqual([]);
});

test("a message is shown, but not a credential among the messages or the value of a setting", () => {
  using project = fixture(`
    //- /locales/en.json
    { "farewell": "Until the next harvest" }
    //- /res/values/strings.xml
    <resources>
      <string name="maps_api_key">zebra91Kq7Lm20Xw</string>
    </resources>
    //- /.env.example
    SMTP_HOST=zebra
    //- /appsettings.json
    { "Mail": "zebra" }
  `);
  expect(project.run(["node", "farewell"]).stdout).toContain("Until the next harvest");
  for (const name of ["maps_api_key", "SMTP_HOST", "Mail"]) {
    const answer = project.run(["node", name]).stdout + project.run(["references", name]).stdout;
    expect(answer).toContain(`key ${name}`);
    expect(answer).not.toContain("zebra");
  }
});

test("a variable is one thing in all its files, and a column is that of the current schema", () => {
  using project = fixture(`
    //- /.env.example
    SMTP_HOST=
    //- /.env.production
    SMTP_HOST=
    //- /mail.ts
    export const SMTP_HOST = process.env.SMTP_HOST;
    export function send() { return SMTP_HOST; }
    //- /db/schema.sql
    -- This file was automatically generated.
    CREATE TABLE stories (score int);
    //- /db/migrations/1.sql
    CREATE TABLE stories (score int);
  `);
  const variable = project.run(["references", "SMTP_HOST"]).stdout;
  for (const part of [".env.example:1-1", ".env.production:1-1", "send"]) expect(variable).toContain(part);
  for (const name of ["stories", "Story.score"])
    expect(project.run(["references", name]).stdout.split("\n")[0]).toContain("db/schema.sql:2-2");
});
