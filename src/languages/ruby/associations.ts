// What the methods that `scope`, `belongs_to`, `has_one` and `has_many` declare return.

import { SELF_TYPE } from "../../model/facts.ts";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { singular } from "../../text/nouns.ts";
import { RELATION } from "./active-record.ts";

export interface MacroResult {
  /** The captures of the method's definition. */
  readonly parts: { readonly type: TextRange } | { readonly value: TextRange };
  readonly matches: readonly TokenMatch[];
}

const CLASS_NAME = /\b(?:class_name|source_type)(?::| =>) ["'](?:::)?([\w:]+)/;
const THROUGH = /\bthrough(?::| =>) :(\w+)/;
const SOURCE = /\bsource(?::| =>) :(\w+)/;
/** A scope whose body starts from a constant, or ends in a record or a value, is no relation of its own model. */
const OTHER_RESULT = /^[^{]*\{\s*[A-Z][\w:]*\.|\.(?:first|last|take|count|sum|pluck|pick|find_by)\b[^.{}]*\}\)?$/;

/** `name` is the symbol without its colon, and `options` the text of all arguments. */
export function resultOfMacro(
  macro: string,
  name: TextRange,
  written: string,
  options: string,
  isTopLevel: boolean,
): MacroResult | undefined {
  if (macro === "scope") {
    const own = { captures: { "expr.variable": name }, settings: { name: SELF_TYPE } };
    return OTHER_RESULT.test(options) ? undefined : relationOf(name, own);
  }
  if (!/^(?:belongs_to|has_)/.test(macro)) return undefined;
  const isMany = macro.endsWith("many");
  const one = isMany ? singular(written) : written;
  const through = /\b(?:class_name|source_type)\b/.test(options) ? undefined : THROUGH.exec(options)?.[1];
  if (through) {
    // `has_many :tags, through: :taggings` leads where a tagging's `tag` or `tags` does.
    const source = SOURCE.exec(options)?.[1];
    const via = (source ? [source] : [one, written])
      .map((each) => `${through}() _many _element ${each}() _many${isMany ? "" : " _element"}`)
      .join("|");
    return { parts: { value: name }, matches: [{ captures: { "expr.self": name }, settings: { via } }] };
  }
  const model = isTopLevel && modelOf(one, options);
  if (!model) return undefined;
  const type = { captures: { "expr.member": name, name }, settings: { source: "", name: model } };
  return isMany ? relationOf(name, type) : { parts: { type: name }, matches: [type] };
}

/** The name stands for the model, and with its colon for the relation. */
function relationOf(name: TextRange, model: TokenMatch): MacroResult {
  const type = { start: name.start - 1, end: name.end };
  const relation = { captures: { "expr.generic": type, item: name }, settings: { type: RELATION } };
  return { parts: { type }, matches: [model, relation] };
}

/** The top-level class that an association leads to, where its options leave no doubt. */
function modelOf(association: string, options: string): string | undefined {
  const named = CLASS_NAME.exec(options)?.[1];
  if (named) return named.includes(":") ? undefined : named;
  if (/\b(?:polymorphic|class_name|source_type|source)\b/.test(options)) return undefined;
  return association.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}
