// The calls in a class body that declare methods or name them: attributes, aliases, delegates, associations, callbacks.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { resultOfMacro } from "./associations.ts";

export interface Macro {
  readonly name: string;
  readonly site: TextRange;
  readonly args: TextRange;
  readonly isStatic: boolean;
  /** The name of the class around it. */
  readonly owner: TextRange;
  readonly isTopLevel: boolean;
}

export const CLASS_MACRO =
  /^(?:attr(?:_reader|_writer|_accessor)?|[cm]attr_\w+|alias_method|define_(?:singleton_)?method|delegate|def_delegators?|scope|belongs_to|has_(?:one|many|and_belongs_to_many)|validates?|rescue_from|helper_method|(?:prepend_|append_)?(?:before|after|around)_\w+)$/;

/** One of the symbols that start an argument list. */
const SYMBOL = /[\s(,]{0,200}:([\p{L}_][\p{L}\p{N}_]*[?!=]?)/duy;
const METHOD_OPTION = /\b(?:if|unless|with)(?::| =>) :(\w+[?!]?)/dg;
const TARGET_OPTION = /\bto(?::| =>) :(\w+)/dg;
const SINGLE = /^(?:scope|belongs_to|has_|define_)/;
const PROPERTY = /attr|^(?:belongs_to|has_)/;

export function* expandMacro(macro: Macro, text: string): Iterable<TokenMatch> {
  const { name, site } = macro;
  const symbols = leadingSymbols(macro.args, text);
  const [first, second] = symbols;
  if (name === "alias_method") {
    if (first && second) yield* alias(site, first, second, macro.isStatic);
  } else if (/^(?:validates?|rescue_from|helper_method)$|(?:before|after|around)_/.test(name)) {
    const conditions = optionSymbols(macro.args, METHOD_OPTION, text);
    for (const symbol of name === "validates" ? conditions : [...symbols, ...conditions])
      yield* callback(symbol, macro.owner);
  } else if (name !== "delegate" || !/\bprefix\b/.test(textOf(text, macro.args))) {
    const declared = SINGLE.test(name) ? symbols.slice(0, 1) : name === "def_delegator" ? symbols.slice(-1) : symbols;
    const skipsTarget = name === "def_delegators" && first && first.start - macro.args.start <= 2;
    const [target] = name === "delegate" ? optionSymbols(macro.args, TARGET_OPTION, text) : [];
    if (target) yield* callback(target, macro.owner);
    for (const symbol of declared.slice(skipsTarget ? 1 : 0)) {
      if (target) yield* forward(symbol, target);
      const own =
        declared.length === 1 ? site : { start: symbol === first ? site.start : symbol.start, end: symbol.end };
      yield* declare(macro, own, symbol, text);
    }
  }
}

/** A method that calls the one it is another name for. */
export function* alias(site: TextRange, name: TextRange, old: TextRange, isStatic: boolean): Iterable<TokenMatch> {
  const settings = isStatic ? { flags: "Static" } : {};
  yield { captures: { "definition.function": site, name, value: old }, settings };
  yield { captures: { "expr.call": old, name: old } };
}

function* declare(
  { name: macro, isStatic, isTopLevel, args }: Macro,
  site: TextRange,
  name: TextRange,
  text: string,
): Iterable<TokenMatch> {
  const flags = isStatic || /^(?:scope|define_singleton|[cm]attr)/.test(macro) ? "Static" : undefined;
  const settings = { flags, shownAs: PROPERTY.test(macro) ? "property" : undefined };
  const written = textOf(text, name);
  const result = resultOfMacro(macro, name, written, textOf(text, args), isTopLevel);
  if (result) {
    yield { captures: { "definition.method": site, name, ...result.parts }, settings };
    yield* result.matches;
  } else if (!macro.endsWith("_writer")) {
    const value = macro.startsWith("attr") ? name : undefined;
    yield { captures: { "definition.method": site, name, value }, settings };
    if (value) yield { captures: { "expr.member": value }, settings: { name: `@${written}` } };
  }
  if (/_(?:writer|accessor)$/.test(macro)) {
    const symbol = { start: name.start - 1, end: name.end };
    yield { captures: { "definition.method": site, name: symbol }, settings: { ...settings, name: `${written}=` } };
  }
}

/** The method is an instance's, though the class body names it. The symbol's colon stands for that instance. */
function* callback(name: TextRange, owner: TextRange): Iterable<TokenMatch> {
  const colon = { start: name.start - 1, end: name.start };
  yield { captures: { "expr.cast": colon, type: owner } };
  yield { captures: { "expr.member": name, value: colon, name }, settings: { method: null } };
}

/** A delegated method calls the target's method of its name. Its colon stands for what the target returns. */
function* forward(name: TextRange, target: TextRange): Iterable<TokenMatch> {
  const result = { start: name.start - 1, end: name.start };
  yield { captures: { "expr.call": result, value: target }, settings: { edge: "references" } };
  yield { captures: { "expr.member": name, "reference.calls": name, value: result, name }, settings: { method: null } };
}

function optionSymbols(args: TextRange, option: RegExp, text: string): TextRange[] {
  return [...textOf(text, args).matchAll(option)].map((found) => groupRange(found, 1, args.start) as TextRange);
}

/** Without their colons. Instance variables among them are passed over. */
function leadingSymbols(args: TextRange, text: string): TextRange[] {
  const symbols: TextRange[] = [];
  SYMBOL.lastIndex = args.start + (/^\(?:@\w+/.exec(text.slice(args.start, args.start + 100))?.[0].length ?? 0);
  for (let found = SYMBOL.exec(text); found; found = SYMBOL.exec(text)) {
    const symbol = groupRange(found, 1) as TextRange;
    if (symbol.end > args.end) break;
    symbols.push(symbol);
  }
  return symbols;
}
