import { expect, test } from "bun:test";
import { fixture } from "./support/fixture.ts";

const FILES = `
  //- /app.js
  import express from "express";
  import { auth, me, show, update } from "./users.js";
  const app = express();
  app.get("/api/users/me", me);
  app.get("/api/users/:id", show);
  app.post("/api/users/:id", auth, update);
  //- /users.js
  export function auth() {}
  export function me() {}
  export function show() {}
  export function update() { persist(); }
  function persist() {}`;

test("a question that holds a URL finds its route and flows on through the handler", () => {
  using project = fixture(FILES);
  const ask = (question: string) => project.run(["context", question]).stdout;
  const answer = ask("what happens on POST /api/users/42?");
  expect(answer).toMatch(/^A1 .*POST \/api\/users\/:id @ app\.js:6-6\nA2 .*update.*\nA3 .*persist.*\nA4 .*auth/m);
  expect(answer).toContain("flow A1 -routes_to-> A2 -> A3\nflow A1 -middleware-> A4");
  expect(ask("GET https://example.com/api/users/me")).toMatch(/^A1 .*GET \/api\/users\/me .*\nA2 .*\bme\b/m);
  expect(ask("overview")).toMatch(/entry .*GET \/api\/users\/me/);
});
