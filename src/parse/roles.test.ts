// Each row of the tables of roles does what its example says.

import { expect, test } from "bun:test";
import { BANNERS, ROLES_BY_PATH, roleOfFile } from "./roles.ts";

test.each(ROLES_BY_PATH)("%s: %s", (role, path, pattern) => {
  expect(path).toMatch(pattern);
  expect(roleOfFile(path, "", undefined)).toBe(role);
});

test.each(BANNERS)("a file that starts with %j is generated", (banner, pattern) => {
  expect(banner).toMatch(new RegExp(pattern.source, "im"));
  expect(roleOfFile("src/a.ts", `${banner}\n`, undefined)).toBe("generated");
  expect(roleOfFile("src/a.ts", `const note = ${JSON.stringify(banner)};\n`, undefined)).toBe("source");
});
