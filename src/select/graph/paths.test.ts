// Directed paths between symbols, on a real index.

import { expect, test } from "bun:test";
import { fixture } from "../../../test/support/fixture.ts";
import { withSources } from "../../operations/workspace/sources.ts";
import { openWorkspace } from "../../operations/workspace/workspace.ts";
import { syncIndex } from "../../sync/sync.ts";
import { findPaths } from "./paths.ts";

test("paths are directed, free of loops, shortest first and within their bounds", async () => {
  using project = fixture(`
    //- /a.ts
    function start() { long1(); short(); }
    function long1() { long2(); }
    function long2() { start(); end(); }
    function short() { end(); }
    function end() {}
  `);
  const workspace = await openWorkspace(project.root);
  await syncIndex(workspace.project, workspace.index);
  const between = (from, to, maxHops, limit) =>
    withSources(workspace, ({ reader, walker }) =>
      findPaths(walker, reader.named([from]), reader.named([to]), { maxHops, limit }).paths.map((path) =>
        path.map((hop) => reader.symbol(hop.target).name).join(" "),
      ),
    );
  expect(between("start", "end", 8, 3)).toEqual(["short end", "long1 long2 end"]);
  expect(between("start", "end", 8, 1)).toEqual(["short end"]);
  expect(between("start", "end", 1, 3)).toEqual([]);
  expect(between("end", "start", 8, 3)).toEqual([]);
  workspace.index.close();
});
