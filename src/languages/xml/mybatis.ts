// MyBatis mappers: statements, fragments and result maps, bound to the interface that the namespace names.

import type { ModulePlace, ModuleTarget, SourceTree, TextRange, TokenMatch } from "../../model/language.ts";
import { textOf } from "../shared/text.ts";
import { capitalised, wordSet } from "../shared/words.ts";
import { attributeOf, type Tag, visitXml } from "./tags.ts";

/** The namespace above all mappers, which no package can be named. */
export const MAPPERS = "<mappers>";

const ALIAS = "alias:";
const KINDS = new Map([
  ["select", "statement"],
  ["insert", "statement"],
  ["update", "statement"],
  ["delete", "statement"],
  ["sql", "block"],
  ["resultMap", "type"],
]);
/** The attributes that name another element of a mapper, with the edge that each makes. */
const LINKS = new Map([
  ["refid", "references"],
  ["resultMap", "references"],
  ["extends", "extends"],
  ["select", "calls"],
]);
const TYPE_ATTRIBUTES = wordSet("type resultType parameterType javaType ofType typeHandler");
const BUILT_IN_ALIASES = wordSet(`
  string byte char character long short int integer double float boolean date decimal bigdecimal biginteger object map
  hashmap list arraylist collection iterator
`);
const QUALIFIED_NAME = /^[\w$.-]{1,200}$/;

export function isMapper(text: string): boolean {
  if (!text.includes("<mapper")) return false;
  let root: Tag | undefined;
  visitXml(text, (tag) => {
    if (tag.name === "#comment") return undefined;
    root = tag;
    return text.length;
  });
  return root?.name === "mapper" && attributeOf(root, "namespace") !== undefined;
}

/** A specifier is a namespace, or a type alias, which is by default the simple name of a class. */
export function locateType(specifier: string, _from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (!specifier.startsWith(ALIAS)) return { namespace: specifier };
  const name = specifier.slice(ALIAS.length);
  const paths = [...tree.named(`${name}.java`), ...tree.named(`${name}.kt`)];
  return paths.length === 1 ? { path: paths[0] as string } : undefined;
}

export function tokenizeMapper(text: string): TokenMatch[] {
  const reader = new MapperReader(text);
  visitXml(text, (tag) => reader.read(tag));
  return reader.matches;
}

interface Element {
  readonly range: { readonly start: number; end: number };
  /** The class whose properties the elements inside this one name. */
  readonly type: TextRange | undefined;
}

class MapperReader {
  readonly matches: TokenMatch[] = [];
  private readonly open: Element[] = [];
  private namespace: TextRange | undefined;

  constructor(private readonly text: string) {}

  read(tag: Tag): undefined {
    if (tag.name === "#comment") this.matches.push({ captures: { comment: tag } });
    else if (tag.kind !== "close") this.readElement(tag);
    else {
      const element = this.open.pop();
      if (element) element.range.end = tag.end;
    }
  }

  private readElement(tag: Tag): void {
    const range = { start: tag.start, end: tag.kind === "open" ? this.text.length : tag.end };
    if (this.open.length === 0) this.defineMapper(tag, range);
    else if (this.open.length === 1) this.defineMember(tag, range);
    let type: TextRange | undefined;
    for (const { name, value } of tag.attributes) {
      if (!value || !QUALIFIED_NAME.test(textOf(this.text, value))) continue;
      const edge = LINKS.get(name);
      const owner = this.open.at(-1)?.type;
      if (edge) this.link(edge, value);
      else if (TYPE_ATTRIBUTES.has(name)) {
        this.referToType(value);
        if (name === "ofType" || (!type && (name === "type" || name === "javaType"))) type = value;
      } else if (name === "property" && owner) {
        this.matches.push({ captures: { "expr.member": value, value: owner, name: value } });
      }
    }
    if (tag.kind === "open") this.open.push({ range, type });
  }

  private defineMapper(tag: Tag, range: TextRange): void {
    const name = attributeOf(tag, "namespace");
    if (!name) return;
    this.namespace = name;
    this.matches.push(
      { captures: { "definition.module": range, name }, settings: { flags: "Open" } },
      { captures: { "expr.path": name, "reference.implements": name }, settings: { source: "", isType: "" } },
    );
  }

  private defineMember(tag: Tag, range: TextRange): void {
    const kind = KINDS.get(tag.name);
    const name = attributeOf(tag, "id");
    if (!kind || !name) return;
    const body = { start: tag.end - 1, end: tag.end };
    this.matches.push({ captures: { [`definition.${kind}`]: range, name, body } });
    if (kind === "statement" && this.namespace) {
      const captures = { "expr.member": name, "reference.implements": name, value: this.namespace, name };
      this.matches.push({ captures, settings: { method: "" } });
    }
  }

  private link(edge: string, value: TextRange): void {
    const written = textOf(this.text, value);
    const dot = written.lastIndexOf(".");
    const source = `${MAPPERS}.${dot < 0 ? textOf(this.text, this.namespace) : written.slice(0, dot)}`;
    const name = { start: value.start + dot + 1, end: value.end };
    this.matches.push({ captures: { "expr.member": value, [`reference.${edge}`]: value, name }, settings: { source } });
  }

  private referToType(value: TextRange): void {
    const written = textOf(this.text, value);
    if (written.includes(".")) this.matches.push({ captures: { "expr.path": value }, settings: { source: "" } });
    else if (BUILT_IN_ALIASES.has(written.toLowerCase())) this.matches.push({ captures: { "expr.unknown": value } });
    else {
      const name = capitalised(written);
      this.matches.push({ captures: { "expr.member": value, name: value }, settings: { source: ALIAS + name, name } });
    }
  }
}
