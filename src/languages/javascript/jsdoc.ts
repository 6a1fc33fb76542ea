// Reads the types in JSDoc comments, as TypeScript's checker does in JavaScript files.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";
import { groupRange } from "../shared/text.ts";

interface Tag {
  readonly tag: string;
  readonly type: TextRange;
  readonly typeText: string;
  readonly name: string;
  readonly nameRange: TextRange;
}

const TAG = /@(param|arg|returns?|type|typedef)\s+\{([^{}\n]{1,200})\}(?:[ \t]*\[?([\w$.]+))?/dg;
const IMPORT_TAG = /@import\s+(?:\{([^{}]{1,2000})\}|([\w$]+))\s+from\s+(["'][^"'\n]{1,200}["'])/dg;
const IMPORTED_NAME = /([\w$]+)(?:\s+as\s+([\w$]+))?/dg;
const IMPORT_TYPE = /^import\((["'][^"']+["'])\)(?:\.([\w$]+))?$/d;
/** These say nothing about an object's members. */
const VAGUE = /^(?:\*|\?|any|[oO]bject|[fF]unction|unknown)$/;
const FUNCTIONS = new Set(["function_declaration", "function_expression", "arrow_function", "method_definition"]);
const MAX_TAGS = 200;
/** A comment's word wins over what the query reads from the code. */
const FIRST = -1;

export function* readJsDoc(comment: Node): Iterable<TokenMatch> {
  const { text, startIndex } = comment;
  yield* importsIn(text, startIndex);
  const tags = Array.from(text.matchAll(TAG).take(MAX_TAGS), (match): Tag => {
    const [, tag = "", typeText = "", name = ""] = match;
    return { tag, typeText, name, type: groupOf(match, 2, startIndex), nameRange: groupOf(match, 3, startIndex) };
  });
  const chain = tags.length > 0 ? describedBy(comment) : [];
  for (const tag of tags) {
    const match = tag.tag === "typedef" ? typeImport(tag) : declarationOf(tag, chain);
    if (!match) continue;
    if (tag.tag === "typedef") yield match;
    else {
      const parts: TokenMatch[] = [];
      const type = readType(tag.typeText, tag.type.start, parts);
      if (type) yield* [...parts, { ...match, captures: { ...match.captures, type }, precedence: FIRST }];
    }
  }
}

/** The node after a comment, and the declaration and values inside it, outermost first. */
function describedBy(comment: Node): Node[] {
  const chain: Node[] = [];
  for (let node = comment.nextNamedSibling; node && chain.length < 8; ) {
    chain.push(node);
    if (/^(?:lexical_declaration|variable_declaration|expression_statement)$/.test(node.type))
      node = node.firstNamedChild;
    else if (node.type === "assignment_expression") node = node.childForFieldName("right");
    else node = node.childForFieldName("declaration") ?? node.childForFieldName("value");
  }
  return chain;
}

/** What a tag gives a type to. */
function declarationOf({ tag, name }: Tag, chain: readonly Node[]): TokenMatch | undefined {
  const callable = chain.find((node) => FUNCTIONS.has(node.type));
  if (tag === "type") return callable ? undefined : typedValue(chain);
  const list = callable?.childForFieldName("parameters");
  if (!list) return undefined;
  if (tag.startsWith("return")) return { captures: { return: rangeOf(list) } };
  const parameter = list.namedChildren.find((each) => (each.childForFieldName("left") ?? each).text === name);
  if (!parameter) return undefined;
  const [left, right] = [parameter.childForFieldName("left"), parameter.childForFieldName("right")];
  return { captures: { parameter: rangeOf(parameter), name: rangeOf(left ?? parameter), value: rangeOf(right) } };
}

function typedValue(chain: readonly Node[]): TokenMatch | undefined {
  const [first, second] = chain;
  const cast = first?.descendantForIndex(first.startIndex, first.startIndex + 1)?.parent;
  if (cast?.type === "parenthesized_expression") {
    return { captures: { "expr.cast": rangeOf(cast), value: rangeOf(cast.lastNamedChild) } };
  }
  const define = (kind: string, node: Node, name: Node | null, value: string): TokenMatch => ({
    captures: {
      [`definition.${kind}`]: rangeOf(node),
      name: rangeOf(name),
      value: rangeOf(node.childForFieldName(value)),
    },
  });
  if (first?.type === "field_definition") return define("field", first, first.childForFieldName("property"), "value");
  const target = second?.type === "assignment_expression" ? second.childForFieldName("left") : null;
  if (second && target?.childForFieldName("object")?.type === "this") {
    return { ...define("field", second, target.childForFieldName("property"), "right"), settings: { hoist: null } };
  }
  const declarator = chain.find((node) => node.type === "variable_declarator");
  const name = declarator?.childForFieldName("name");
  if (!declarator || name?.type !== "identifier") return undefined;
  return define(declarator.parent?.firstChild?.type === "const" ? "constant" : "variable", declarator, name, "value");
}

/** `@typedef {import("./file").Name} Alias` */
function typeImport({ typeText, type, name, nameRange }: Tag): TokenMatch | undefined {
  const match = IMPORT_TYPE.exec(typeText);
  if (!match || !name) return undefined;
  const member = match[2] ? groupOf(match, 2, type.start) : undefined;
  const captures = { import: type, source: groupOf(match, 1, type.start), name: member, alias: nameRange };
  return { captures, settings: member ? {} : { name: "default" } };
}

function* importsIn(text: string, offset: number): Iterable<TokenMatch> {
  for (const statement of text.matchAll(IMPORT_TAG)) {
    const source = groupOf(statement, 3, offset);
    if (statement[2]) {
      const alias = groupOf(statement, 2, offset);
      yield { captures: { import: alias, source, alias }, settings: { name: "default" } };
    }
    const { start } = groupOf(statement, 1, offset);
    for (const item of (statement[1] ?? "").matchAll(IMPORTED_NAME)) {
      const name = groupOf(item, 1, start);
      yield { captures: { import: name, source, name, alias: item[2] ? groupOf(item, 2, start) : undefined } };
    }
  }
}

/** Adds the expressions that make up a type to `parts`, and returns its range unless it says nothing. */
function readType(written: string, offset: number, parts: TokenMatch[]): TextRange | undefined {
  const text = written.replace(/^[\s?!(]+|[\s=?)]+$/g, "");
  const start = offset + written.indexOf(text);
  const range = { start, end: start + text.length };
  const list = (inner: string, at: number, separator: string): TextRange[] =>
    split(inner, separator).map(([piece, from]) => {
      const position = at + from;
      return readType(piece, position, parts) ?? { start: position, end: position };
    });
  const generic = /^([\w$.]*[\w$])\.?<(.*)>$/.exec(text);
  const imported = IMPORT_TYPE.exec(text);
  if (!text || VAGUE.test(text)) return undefined;
  if (split(text, "|").length > 1) parts.push({ captures: { "expr.either": range, item: list(text, start, "|") } });
  else if (text.endsWith("[]")) {
    const item = list(text.slice(0, -2), start, ",");
    parts.push({ captures: { "expr.generic": range, item }, settings: { type: "Array" } });
  } else if (generic) {
    const type = readType(generic[1] ?? "", start, parts);
    if (!type) return undefined;
    const item = list(generic[2] ?? "", start + text.indexOf("<") + 1, ",");
    parts.push({ captures: { "expr.generic": range, type, item }, settings: { typeArguments: null } });
  } else if (imported?.[2]) {
    const [source, name] = [groupOf(imported, 1, start), groupOf(imported, 2, start)];
    parts.push({ captures: { "expr.member": range, source, name } });
  } else if (/^[\w$]+(?:\.[\w$]+)+$/.test(text)) parts.push({ captures: { "expr.path": range } });
  else if (!/^[\w$]+$/.test(text)) return undefined;
  return range;
}

/** Splits outside brackets. Each piece comes with its offset. */
function split(text: string, separator: string): [piece: string, offset: number][] {
  const pieces: [string, number][] = [];
  let depth = 0;
  let from = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if ("<([".includes(character)) depth++;
    else if (">)]".includes(character)) depth--;
    else if (character === separator && depth === 0) {
      pieces.push([text.slice(from, at), from]);
      from = at + 1;
    }
  }
  return [...pieces, [text.slice(from), from]];
}

/** A group that did not match is an empty range. */
function groupOf(match: RegExpMatchArray, group: number, offset: number): TextRange {
  return groupRange(match, group, offset) ?? { start: offset, end: offset };
}
