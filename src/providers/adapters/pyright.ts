// Edges from Pyright's language server: asks for the definition of each name that may lead to one of our symbols.

import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { Failure } from "../../model/errors.ts";
import { startTool } from "../process.ts";
import type { ProvidedEdge, ProviderRequest } from "../protocol.ts";
import { Collector, kindBefore, type Meaning, type Site } from "./collector.ts";

interface Position {
  readonly line: number;
  readonly character: number;
}

interface Location {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/gu;
const ALIAS = /\bas\s+(\p{ID_Continue}+)/gu;
const DECLARES = /\b(def|class|as)\s+$/;

export async function pyrightEdges(request: ProviderRequest): Promise<ProvidedEdge[]> {
  // Pyright asks the `python` on PATH for its import paths. Neither that nor the working folder is the repository's.
  const { child, ended } = startTool([String(request.options.tool), "--stdio"], process.cwd());
  const server = createMessageConnection(child.stdout, child.stdin);
  const collector = new Collector(request, "type checker");
  const lost = ended.then(() => Promise.reject(new Failure("Pyright's language server ended early")));
  try {
    await Promise.race([
      lost,
      new Session(server, collector).run().catch((error) => (child.stdout.readable ? Promise.reject(error) : lost)),
    ]);
    return collector.edges;
  } finally {
    server.dispose();
    child.kill();
  }
}

class Session {
  private readonly lines = new Map<string, string[] | undefined>();

  constructor(
    private readonly server: MessageConnection,
    private readonly collector: Collector,
  ) {}

  async run(): Promise<void> {
    const { server, collector } = this;
    const rootUri = pathToFileURL(collector.request.root).href;
    server.onRequest((method, params) =>
      method === "workspace/configuration" ? (params as { items: unknown[] }).items.map(() => null) : null,
    );
    server.listen();
    await server.sendRequest("initialize", {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: "project" }],
      // A client that can ask for diagnostics gets none unasked, which spares checking every file.
      capabilities: { workspace: { configuration: true }, textDocument: { diagnostic: { dynamicRegistration: true } } },
    });
    await server.sendNotification("initialized", {});
    await server.sendNotification("workspace/didChangeConfiguration", { settings: null });
    for (const { path } of collector.files) await this.collect(path);
  }

  private async collect(path: string): Promise<void> {
    const { server, collector } = this;
    const lines = this.linesOf(path);
    if (!lines) return;
    const textDocument = { uri: pathToFileURL(join(collector.request.root, path)).href };
    const text = lines.map((line) => line.trimEnd().replaceAll("\r", " ")).join("\n");
    await server.sendNotification("textDocument/didOpen", {
      textDocument: { ...textDocument, languageId: "python", version: 1, text },
    });
    const aliases = new Set([...text.matchAll(ALIAS)].map(([, alias]) => alias));
    const sites = lines.flatMap((content, at) =>
      [...content.matchAll(NAME)].flatMap(({ 0: name, index }): Site[] => {
        const before = content.slice(0, index);
        if (!(collector.names.has(name) || aliases.has(name)) || DECLARES.test(before)) return [];
        return [{ kind: kindBefore(content.slice(index + name.length)), path, line: at + 1, name, before }];
      }),
    );
    const answers = await Promise.all(
      sites.map(({ line, before }) =>
        server.sendRequest<Location[] | null>("textDocument/definition", {
          textDocument,
          position: { line: line - 1, character: before.length },
        }),
      ),
    );
    for (const [at, site] of sites.entries()) collector.add(site, this.meaningsOf(site, answers[at] ?? []));
  }

  private meaningsOf(site: Site, locations: readonly Location[]): Meaning[] {
    const meanings: Meaning[] = [];
    for (const { uri, range } of locations) {
      const path = this.collector.pathOf(fileURLToPath(uri));
      const { line, character } = range.start;
      // A definition is no use of itself, and a module has an empty range.
      if (path === site.path && line + 1 === site.line && character === site.before.length) return [];
      if (character === range.end.character && line === range.end.line) return [];
      const text = this.collector.table.file(path) && this.linesOf(path)?.[line];
      const name = text?.slice(character, range.end.character) ?? "";
      const isParameter =
        text !== undefined &&
        /\b(def|lambda)\b.*[(,*\s]$/.test(text.slice(0, character)) &&
        !DECLARES.test(text.slice(0, character));
      meanings.push(isParameter ? undefined : this.collector.declaredAt(path, line + 1, name));
    }
    return withoutRepeats(meanings, site);
  }

  private linesOf(path: string): string[] | undefined {
    if (!this.lines.has(path)) this.lines.set(path, this.collector.linesOf(path));
    return this.lines.get(path);
  }
}

/** Overloads precede the function that runs, and a property's getter its setter. */
function withoutRepeats(meanings: readonly Meaning[], { kind }: Site): Meaning[] {
  const keyOf = (each: Meaning): unknown => (typeof each === "object" ? `${each.path} ${each.qualifiedName}` : each);
  return [...Map.groupBy(meanings, keyOf).values()].map((group) => group.at(kind === "calls" ? -1 : 0));
}
