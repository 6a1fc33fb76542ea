// The node types by which frameworks read literals are those of each language's grammar.

import { expect, test } from "bun:test";
import { fixture } from "../../../test/support/fixture.ts";
import { graphOf } from "../../../test/support/graph.ts";
import { LANGUAGES } from "../../languages/registry.ts";
import { loadGrammar } from "../../parse/grammars.ts";
import { FRAMEWORKS } from "../registry.ts";

const read = new Set(FRAMEWORKS.flatMap(({ languages }) => languages));

for (const { id, reader, syntax } of LANGUAGES) {
  if (!read.has(id) || !("grammar" in reader)) continue;
  test(`${id} names its literals by node types that its grammar has`, async () => {
    expect(syntax.nodeTypes).toContainKey("string");
    const { language } = (await loadGrammar(reader)).parser;
    const types = Object.values(syntax.nodeTypes).flat();
    expect(types.filter((type) => !language.idForNodeType(type, true))).toEqual([]);
  });
}

test("a path is spelled through interpolation and adjacent strings", async () => {
  using project = fixture(`
    //- /Program.cs
    static class Endpoints {
      static void Map(WebApplication app) {
        var version = "v1";
        app.MapGet($"/api/{version}/items", () => 1);
        app.MapGet($"/api/{version}/{Name()}", () => 2);
      }
    }
    //- /config/routes.rb
    Rails.application.routes.draw do
      get "/shop" "/cart", to: "carts#show"
    end
  `);
  const routes = (await graphOf(project)).symbols.filter(({ kind }) => kind === "route").map(({ name }) => name);
  expect(routes.sort()).toEqual(["GET /api/v1/<computed>", "GET /api/v1/items", "GET /shop/cart"]);
});
