// The keys of a configuration file as symbols, for every format that withholds its values.
// No range of a value is ever captured, except the key that a placeholder names.

import type { LookupRules, SyntaxRules, TextRange, TokenMatch } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { groupRange } from "../shared/text.ts";

export interface YamlKey {
  readonly start: number;
  end: number;
  readonly name: TextRange;
  readonly parent: YamlKey | undefined;
  readonly depth: number;
  /** The same number for every key of this dotted path in one document. */
  readonly path: number;
  readonly isRepeat: boolean;
}

/** A place in a value that stands for a key. */
interface KeyReference extends TextRange {
  readonly target: YamlKey | string;
  readonly document: number;
}

/** Spring reads these files of one folder as one set of keys. */
const SHARES_KEYS = /^(?:application|bootstrap)(?:-[\w.-]+)?\.(?:ya?ml|properties)$/;
const PLACEHOLDER = /\$\{(?:\{ *)?([A-Za-z_][\w.-]{0,120}) *[:}]/dg;
const MAX_DEPTH = 24;
const MAX_REFERENCES = 2000;

export const keySyntax: SyntaxRules = {
  namespaceOf: (path) => (sharesKeys(path) ? `${folderOf(path)}/` : undefined),
};

export const keyLookup: LookupRules = {
  family: "configuration",
  modules: { locate: (prefix, { path }) => ({ namespace: `${folderOf(path)}/${prefix && `.${prefix}`}` }) },
};

export function sharesKeys(path: string): boolean {
  return SHARES_KEYS.test(fileNameOf(path));
}

/** The deepest level at which all entries down to it number at most `limit`; at least the first level. */
export function deepestLevel(depths: readonly number[], limit: number): number {
  const counts: number[] = [];
  for (const depth of depths) counts[depth] = (counts[depth] ?? 0) + 1;
  let total = counts[0] ?? 0;
  for (let depth = 1; depth < counts.length; depth++) {
    total += counts[depth] ?? 0;
    if (total > limit) return depth - 1;
  }
  return counts.length;
}

export class KeyTree {
  private readonly keys: YamlKey[] = [];
  private readonly references: KeyReference[] = [];
  private readonly paths = new Map<string, number>();
  private document = 0;

  constructor(private readonly text: string) {}

  get all(): readonly YamlKey[] {
    return this.keys;
  }

  /** Keys must be added in source order. */
  add(name: TextRange, parent: YamlKey | undefined, start = name.start): YamlKey {
    const id = `${parent?.path ?? -1 - this.document} ${this.text.slice(name.start, name.end)}`;
    const known = this.paths.get(id);
    const path = known ?? this.paths.size;
    if (known === undefined) this.paths.set(id, path);
    const depth = parent ? parent.depth + 1 : 0;
    const key = { start, end: name.end + 1, name, parent, depth, path, isRepeat: known !== undefined };
    if (depth < MAX_DEPTH) this.keys.push(key);
    return key;
  }

  nextDocument(): void {
    this.document++;
  }

  /** `target` is a key or its dotted path. */
  refer(range: TextRange, target: YamlKey | string): void {
    if (this.references.length < MAX_REFERENCES) this.references.push({ ...range, target, document: this.document });
  }

  /** Notes each `${key}` or `${key:default}` in a value. */
  readPlaceholders(start: number, end: number, prefix = ""): void {
    const value = this.text.slice(start, end);
    if (!value.includes("${")) return;
    for (const match of value.matchAll(PLACEHOLDER)) {
      this.refer(groupRange(match, 1, start) as TextRange, prefix + match[1]);
    }
  }

  /** With `isShared`, a key that this file lacks is looked up in the files that share keys with it. */
  *matches(limit: number, isShared: boolean): Generator<TokenMatch> {
    const kept = this.select(limit);
    const parents = new Set(Array.from(kept, (key) => key.parent));
    for (const key of kept) {
      const settings = isShared && parents.has(key) ? { flags: "Open" } : undefined;
      yield { captures: { "definition.key": key, name: key.name }, settings };
    }
    const byName = this.references.length > 0 ? this.byDottedName(kept) : undefined;
    for (const reference of this.references) {
      const { target, document } = reference;
      const key = typeof target !== "string" ? target : (byName?.get(`${document} ${target}`) ?? byName?.get(target));
      if (key && kept.has(key))
        yield { captures: { "reference.references": reference, "expr.first": reference, item: key } };
      else if (isShared && target === this.text.slice(reference.start, reference.end)) yield* this.splits(reference);
    }
  }

  /** The first key of each path, with the keys around it. A file with too many keeps its outer levels. */
  private select(limit: number): Set<YamlKey> {
    const firsts = this.keys.filter((key) => !key.isRepeat);
    const depths = firsts.map((key) => key.depth);
    const deepest = deepestLevel(depths, limit);
    const kept = new Set<YamlKey>();
    for (const first of firsts) {
      if (first.depth > deepest || kept.size >= limit) continue;
      for (let key: YamlKey | undefined = first; key && !kept.has(key); key = key.parent) kept.add(key);
    }
    return kept;
  }

  private byDottedName(keys: Iterable<YamlKey>): Map<string, YamlKey> {
    const byName = new Map<string, YamlKey>();
    const documents = new Map(Array.from(this.paths, ([id, path]) => [path, -1 - Number.parseInt(id, 10)]));
    for (const key of keys) {
      let root = key;
      let name = this.text.slice(key.name.start, key.name.end);
      for (; root.parent; root = root.parent) {
        name = `${this.text.slice(root.parent.name.start, root.parent.name.end)}.${name}`;
      }
      byName.set(`${documents.get(root.path)} ${name}`, key);
      if (!byName.has(name)) byName.set(name, key);
    }
    return byName;
  }

  /** Another file may nest a dotted name at any of its dots. */
  private *splits({ start, end }: TextRange): Generator<TokenMatch> {
    for (let at = start; at < end; at++) {
      if (at > start && this.text[at - 1] !== ".") continue;
      const name = { start: at, end };
      const source = at > start ? { start, end: at - 1 } : undefined;
      yield { captures: { "expr.member": name, name, source }, settings: { source: "" } };
    }
  }
}
