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
  function persist() {}
  //- /client.js
  export function rename(id) { return fetch("/api/users/" + id, { method: "POST" }); }`;

test("a question that holds a URL finds its route and flows on through the handler", () => {
  using project = fixture(FILES);
  const ask = (question: string) => project.run(["context", question]).stdout;
  const answer = ask("what happens on POST /api/users/42?");
  expect(answer).toMatch(/^A1 .*POST \/api\/users\/:id @ app\.js:6-6\nA2 .*update.*\nA3 .*persist.*\nA4 .*auth/m);
  expect(answer).toContain("flow A1 -routes_to-> A2 -> A3\nflow A1 -middleware-> A4");
  expect(ask("GET https://example.com/api/users/me")).toMatch(/^A1 .*GET \/api\/users\/me .*\nA2 .*\bme\b/m);
  expect(ask("overview")).toMatch(/entry .*GET \/api\/users\/me/);
});

test("a curl command is read for its method and URL", () => {
  using project = fixture(FILES);
  const first = (question: string) => project.run(["context", question]).stdout.split("\n")[1];
  const sending = `curl -H 'Referer: /api/users/me' \\\n  -d '{"next": "/api/users/me"}' localhost:3000/api/users/7`;
  expect(first(sending)).toBe("A1 route POST /api/users/:id @ app.js:6-6");
  expect(first("curl -s 'https://example.com/api/users/7?full=1'")).toBe("A1 route GET /api/users/:id @ app.js:5-5");
  expect(first("curl -XPOST $HOST/api/users/7")).toBe("A1 route POST /api/users/:id @ app.js:6-6");
});

test("a request is marked in a flow, and a change names the routes that reach it", () => {
  using project = fixture(FILES);
  expect(project.run(["context", "POST /api/users/42"]).stdout).toContain("flow A5 -request-> A1");
  expect(project.run(["context", "what breaks if I change persist"]).stdout).toMatch(
    /^A3 route POST \/api\/users\/:id -routes_to-> A2 /m,
  );
  expect(project.run(["path", "rename", "persist"]).stdout).toMatch(/-request-> route POST.*\n.*-routes_to-> update/);
  expect(project.run(["explore", "POST /api/users/42"]).stdout).toMatch(/^A1 update/m);
});

test("a bridge is marked in a flow", () => {
  using project = fixture(`
    //- /app.js
    import { NativeModules } from "react-native";
    export function ringBell() { NativeModules.Bell.ring(); }
    //- /Bell.m
    @implementation Bell
    RCT_EXPORT_MODULE()
    RCT_EXPORT_METHOD(ring) {
    }
    @end`);
  expect(project.run(["context", "how does ringBell ring"]).stdout).toMatch(/^flow A\d -bridge-> A\d$/m);
});
