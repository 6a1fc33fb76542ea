// Finds the docblock before a declaration, and the types that its tags state.

import type { TextRange } from "../../model/language.ts";
import { type DocDialect, type DocType, type DocumentedType, readDocType } from "../shared/doc-types.ts";
import { groupRange } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";

export interface DocTag {
  /** Without a tool's prefix. */
  readonly name: string;
  readonly type: DocType;
  /** The `$variable` after the type. */
  readonly variable: TextRange | undefined;
}

export interface TemplateTag {
  readonly name: TextRange;
  readonly bound: DocType | undefined;
}

export interface MagicMethod {
  readonly name: TextRange;
  readonly type: DocType | undefined;
  readonly isStatic: boolean;
}

export interface Docblock extends TextRange {
  /** Those for a static analyser come first, as they are the more exact. */
  readonly tags: readonly DocTag[];
  readonly templates: ReadonlyMap<string, TemplateTag>;
  readonly methods: readonly MagicMethod[];
}

const TAG =
  /(?<=[\s*])@(phpstan-|psalm-|template-(?=[eiu]))?(param|return|var|extends|implements|use|property(?:-read|-write)?)[ \t]+/g;
const TEMPLATE = /(?<=[\s*])@(?:phpstan-|psalm-)?template(?:-co(?:ntra)?variant)?[ \t]+(\w+)([ \t]+(?:of|as)[ \t]+)?/dg;
const METHOD = /(?<=[\s*])@method[ \t]+(static[ \t]+(?!\w+\())?/g;
const METHOD_NAME = /[ \t]{0,80}(\w+)\(/y;
const VARIABLE = /[ \t&.]{0,80}(\$[\p{L}\p{N}_]+)/duy;
const NAME = /\$?[\p{L}_\\][\p{L}\p{N}_\\-]{0,200}/uy;
const CALLABLES = wordSet(String.raw`callable pure-callable Closure \Closure`);
const LISTS = wordSet("array list iterable non-empty-array non-empty-list");
/** These take a key and a value, or a value alone. */
const ITERATORS = /^\\?(?:Traversable|Iterator|IteratorAggregate|Generator|ArrayIterator)$/;

/** The docblock that ends just before `position`. */
export function docblockBefore(text: string, position: number): Docblock | undefined {
  let end = position;
  while (end > 0 && text.charCodeAt(end - 1) <= 32) end--;
  if (!text.endsWith("*/", end)) return undefined;
  // A `/*` inside the comment is not its start; the previous comment's end bounds the search.
  const from = text.lastIndexOf("*/", end - 4) + 1;
  const offset = text.slice(from, end).lastIndexOf("/**");
  return offset < 0 ? undefined : docblockAt(text, { start: from + offset, end });
}

export function docblockAt(text: string, { start, end }: TextRange): Docblock {
  const comment = text.slice(start, end);
  const templates = new Map<string, TemplateTag>();
  const dialect: DocDialect = {
    name: NAME,
    listType: "_Array",
    callables: CALLABLES,
    describe: (name, at, args) => describe(name, at, args, templates),
  };
  for (const found of comment.includes("template") ? comment.matchAll(TEMPLATE) : []) {
    const bound = found[2] ? readDocType(text, start + found.index + found[0].length, dialect) : undefined;
    templates.set(found[1] as string, { name: groupRange(found, 1, start) as TextRange, bound });
  }
  const exact: DocTag[] = [];
  const plain: DocTag[] = [];
  for (const found of comment.matchAll(TAG)) {
    const at = start + found.index + found[0].length;
    const type = text[at] === "$" && !text.startsWith("$this", at) ? undefined : readDocType(text, at, dialect);
    if (!type || type.next > end) continue;
    VARIABLE.lastIndex = type.next;
    const variable = groupRange(VARIABLE.exec(text), 1);
    (found[1] ? exact : plain).push({ name: found[2] as string, type, variable });
  }
  return { start, end, tags: [...exact, ...plain], templates, methods: methodsIn(text, comment, start, dialect) };
}

/** With `@see` or `@mixin`, the list only repeats methods that another class defines. */
function methodsIn(text: string, comment: string, start: number, dialect: DocDialect): MagicMethod[] {
  if (!comment.includes("@method") || /@(?:see|mixin) \\?[A-Z]/.test(comment)) return [];
  return [...comment.matchAll(METHOD)].flatMap((found) => {
    const at = start + found.index + found[0].length;
    const type = readDocType(text, at, dialect);
    const isTyped = type !== undefined && text[type.next] !== "(";
    METHOD_NAME.lastIndex = isTyped ? type.next : at;
    const written = METHOD_NAME.exec(text)?.[1];
    if (!written) return [];
    const end = METHOD_NAME.lastIndex - 1;
    return [
      { name: { start: end - written.length, end }, type: isTyped ? type : undefined, isStatic: Boolean(found[1]) },
    ];
  });
}

function describe(
  name: string,
  at: TextRange,
  args: readonly TextRange[],
  templates: ReadonlyMap<string, TemplateTag>,
): DocumentedType | undefined {
  const template = templates.get(name);
  if (template) return { role: "variable", parts: { name: at, type: template.bound } };
  if (args.length > 0 && (LISTS.has(name) || (args.length === 1 && ITERATORS.test(name)))) {
    return { role: "generic", parts: { item: args.at(-1) }, settings: { type: "_Array" } };
  }
  if (name === "class-string" && args.length > 0) {
    return { role: "generic", parts: { item: args[0] }, settings: { type: "_Class" } };
  }
  if (name.includes("-")) return { role: /(?:string|int)$/.test(name) ? "nothing" : "unknown" };
  // `static<K, V>` is the receiver's class with other type arguments, and at least the class that says so.
  if (name === "self" || (name === "static" && args.length > 0)) {
    return { role: "same", parts: { value: at }, settings: { asValue: null }, isHead: true };
  }
  if (!name.includes("\\")) return undefined;
  return { role: "path", settings: name.startsWith("\\") ? { source: "" } : undefined, isHead: true };
}
