// One file's text in, its facts, spans and search documents out. Knows no other file and no database.

import { type FileFacts, Flag, type SymbolSpan } from "../model/facts.ts";
import type { Framework } from "../model/framework.ts";
import { type CodeRole, KIND_CATEGORIES, type SymbolKind } from "../model/graph.ts";
import type { Language, TextRange } from "../model/language.ts";
import { searchDocument } from "../text/document.ts";
import { maskRanges } from "../text/secrets/blanks.ts";
import { findSecrets } from "../text/secrets.ts";
import { extract } from "./extract.ts";
import type { DraftSymbol } from "./frames.ts";
import { literalsByTrees } from "./literals.ts";
import { withSites } from "./read.ts";
import { roleOfFile } from "./roles.ts";
import { SourceText } from "./source-text.ts";

export interface ParsedSymbol extends SymbolSpan {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly parent: number;
  readonly nameLine: number;
  readonly tokens: string;
  readonly termCount: number;
}

export interface ParsedFile {
  readonly facts: FileFacts;
  /** In the order of `facts.symbols`. */
  readonly symbols: readonly ParsedSymbol[];
  readonly hasSyntaxErrors: boolean;
  /** What no answer may show. */
  readonly secrets: readonly TextRange[];
}

export async function parseFile(
  path: string,
  text: string,
  language: Language,
  languageNamed: (id: string) => Language | undefined,
  frameworks: readonly Framework[] = [],
): Promise<ParsedFile> {
  const role = roleOfFile(path, text, language);
  return withSites({ path, text, language, languageNamed }, ({ sites, trees, hasSyntaxErrors }) => {
    // The grammar has read the true text; everything that is kept comes from the masked one.
    const secrets = findSecrets(text, literalsByTrees(text, trees), language.secretsIn?.(text));
    const source = new SourceText(maskRanges(text, secrets));
    const { facts, drafts } = extract(path, source, sites, language, frameworks);
    const symbols = describe(path, drafts, source, role, language.withholdsValues === true);
    const marked =
      role === "test" ? facts.symbols.map((fact) => ({ ...fact, flags: fact.flags | Flag.Test })) : facts.symbols;
    return { facts: { ...facts, symbols: marked }, symbols, hasSyntaxErrors, secrets };
  });
}

function describe(
  path: string,
  drafts: readonly DraftSymbol[],
  source: SourceText,
  fileRole: CodeRole,
  withholdsValues: boolean,
): ParsedSymbol[] {
  const bodies = withholdsValues ? [] : ownTexts(drafts, source);
  const symbols: ParsedSymbol[] = [];
  for (const draft of drafts) {
    const { kind, label, parent, comment, doc } = draft;
    const prefix = parent && parent.kind !== "file" ? (symbols[parent.index] as ParsedSymbol).qualifiedName : "";
    const hasOwner = draft.isOwned && KIND_CATEGORIES[kind] !== "extension";
    const owner = hasOwner
      ? joinOwner(prefix, draft.ownerPath ?? [draft.ownerName ?? ""], parent?.kind === "function")
      : prefix;
    const notes = withholdsValues ? "" : `${comment ? source.slice(comment) : ""}\n${doc ? source.slice(doc) : ""}`;
    const { tokens, termCount } = searchDocument({
      name: parent ? label : "",
      owner,
      path: parent ? "" : path,
      comment: notes,
      body: bodies[draft.index] ?? "",
    });
    symbols.push({
      kind: (draft.sites[0]?.site.settings.shownAs as SymbolKind | undefined) ?? kind,
      name: label,
      qualifiedName: parent ? (owner ? `${owner}.${label}` : label) : path,
      parent: parent?.index ?? -1,
      role: draft.flags & Flag.Test && fileRole === "source" ? "test" : fileRole,
      start: source.lineAt(draft.start),
      end: source.lineAt(Math.max(draft.start, draft.end - 1)),
      nameLine: source.lineAt(draft.nameStart),
      bodyLine: source.lineAt(Math.max(draft.nameStart, draft.bodyStart)),
      tokens,
      termCount,
    });
  }
  return symbols;
}

/** An owner's path may repeat the names of the scopes around the definition. */
function joinOwner(prefix: string, owner: readonly string[], isInOwner: boolean): string {
  const outer = prefix ? prefix.split(".") : [];
  const repeated = owner.findLastIndex((name, at) => (at < owner.length - 1 || isInOwner) && name === outer.at(-1));
  return [...outer, ...owner.slice(repeated + 1)].join(".");
}

/** Each symbol's text without its docstring, its nested symbols and their comments. */
function ownTexts(drafts: readonly DraftSymbol[], source: SourceText): string[] {
  const holes: TextRange[][] = drafts.map((draft) => (draft.doc ? [draft.doc] : []));
  for (const { parent, frame, comment, start, end } of drafts) {
    if (parent && frame) holes[parent.index]?.push({ start: Math.min(start, comment?.start ?? start), end });
  }
  return drafts.map((draft) => {
    if (!draft.frame && draft.sites.length === 0) return "";
    let text = "";
    let at = draft.start;
    for (const hole of (holes[draft.index] as TextRange[]).sort((a, b) => a.start - b.start)) {
      if (hole.start > at) text += `${source.text.slice(at, hole.start)}\n`;
      at = Math.max(at, hole.end);
    }
    return text + source.text.slice(at, draft.end);
  });
}
