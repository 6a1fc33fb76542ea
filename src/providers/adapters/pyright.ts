// Edges from Pyright's language server: asks for the definition of each name that may lead to one of our symbols.

import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { Failure } from "../../model/errors.ts";
import { startTool } from "../process.ts";
import type { ProvidedEdge, ProviderRequest } from "../protocol.ts";
import { Collector, kindBefore, type Meaning, type NameUse } from "./collector.ts";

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
const PARAMETER = /\b(def|lambda)\b.*[(,*\s]$/;
/** An overload, or another assignment to an attribute, is no rival to the declaration that is a symbol. */
const RESTATES = /(\bdef\s+|\.)$/;

export async function pyrightEdges(request: ProviderRequest): Promise<ProvidedEdge[]> {
  // Pyright asks the `python` on PATH for its import paths. Neither that nor the working folder is the repository's.
  const { child, ended } = startTool([String(request.options.tool), "--stdio"], process.cwd());
  const server = createMessageConnection(child.stdout, child.stdin);
  const collector = new Collector(request, "type checker");
  const lost = ended.then(() => Promise.reject(new Failure("Pyright's language server ended early")));
  // When the server has gone, how it ended says more than the broken pipe.
  const session = new Session(server, collector).run().catch((error) => {
    if (child.stdout.readable) throw error;
    return lost;
  });
  try {
    await Promise.race([lost, session]);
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
      [...content.matchAll(NAME)].flatMap(({ 0: name, index }): NameUse[] => {
        const before = content.slice(0, index);
        if (!(collector.names.has(name) || aliases.has(name)) || DECLARES.test(before)) return [];
        const after = content.slice(index + name.length);
        return [{ kind: kindBefore(after), path, line: at + 1, name, before, after }];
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

  private meaningsOf(site: NameUse, locations: readonly Location[]): Meaning[] {
    const meanings: Meaning[] = [];
    for (const { uri, range } of locations) {
      const path = this.collector.pathOf(fileURLToPath(uri));
      const { line, character } = range.start;
      // A definition is no use of itself, and a module has an empty range.
      if (path === site.path && line + 1 === site.line && character === site.before.length) return [];
      if (character === range.end.character && line === range.end.line) return [];
      const text = (this.collector.table.file(path) && this.linesOf(path)?.[line]) || "";
      const before = text.slice(0, character);
      const name = text.slice(character, range.end.character);
      const isParameter = PARAMETER.test(before) && !DECLARES.test(before);
      const meaning = isParameter ? undefined : this.collector.declaredAt(path, line + 1, name);
      if (meaning !== undefined || !RESTATES.test(before)) meanings.push(meaning);
    }
    return withoutRepeats(meanings, site);
  }

  private linesOf(path: string): string[] | undefined {
    return this.lines.getOrInsertComputed(path, () => this.collector.linesOf(path));
  }
}

/** A later declaration of a name replaces an earlier one, except that a property is read through its first. */
function withoutRepeats(meanings: readonly Meaning[], { kind, path, line }: NameUse): Meaning[] {
  const keyOf = (each: Meaning): unknown => (typeof each === "object" ? `${each.path} ${each.qualifiedName}` : each);
  const isInForce = (each: Meaning): boolean =>
    typeof each === "object" && (each.kind === "method" ? kind === "calls" : each.path !== path || each.start <= line);
  return [...Map.groupBy(meanings, keyOf).values()].map((group) => group.findLast(isInForce) ?? group[0]);
}
