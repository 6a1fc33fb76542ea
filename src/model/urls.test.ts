import { expect, test } from "bun:test";
import { matchPath } from "./urls.ts";

test.each([
  ["/users/:id", "/users/42?full=1", "/users"],
  ["/users/{id}/posts", "/Users/42/posts/", "/users/42/likes"],
  ["/users/<int:id>/", "/users/42", "/users/42/posts"],
  ["/users/(?P<name>[^/]+)/?", "/users/ann", "/users"],
  ["/docs/[...slug]", "/docs/a/b", "/guides/a"],
  ["/[[lang]]/about", "/about", "/en/contact"],
  ["/[[lang]]/about", "/en/about", "/en/us/about"],
  ["/files/:name?", "/files", "/files/a/b"],
  ["/feed\\.xml", "/feed.xml", "/feed"],
  ["/<computed>/users/:id", "/api/v1/users/42", "/api/v1/posts/42"],
])("%s fits %s and not %s", (pattern, fitting, other) => {
  expect(matchPath(pattern, fitting)).toBeGreaterThan(0);
  expect(matchPath(pattern, other)).toBeUndefined();
});

test("the more specific route scores higher", () => {
  const scores = ["/users/me", "/users/:id", "/users/*"].map((pattern) => matchPath(pattern, "/users/me") as number);
  expect(new Set(scores).size).toBe(3);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test("a path that is computed throughout fits nothing", () => {
  expect(matchPath("/<computed>", "/users")).toBeUndefined();
  expect(matchPath("/users/<computed>", "/users/42")).toBeUndefined();
});
