// What a call is, by its name: an import, a new object, a test, a task or a plain call.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { captureOf, childrenOf } from "../shared/matches.ts";
import { textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { methodsNamedIn } from "./symbols.ts";

const IMPORTS = wordSet("require require_relative require_dependency load autoload");
const TESTS = wordSet("it test should specify scenario");
const ITERATORS = wordSet(
  "each each_with_index map flat_map select reject find any? all? sum sort_by filter filter_map collect detect none? count group_by min_by max_by find_each",
);
const KEEP_RECEIVER = wordSet("freeze tap");
/** With parentheses, arguments or a block, `done` is a method even beside a variable of that name. */
const NEVER_VARIABLE = { neverVariable: null };
/** With a count, as in `stories.first(3)`, these give several records. */
const TAKES_COUNT = wordSet("first last take sample");
const SEVERAL = { via: "_many|" };
const ASSIGNED = /[ \t]{0,80}=(?![=~>])/y;

export function* readRubyCall(match: TokenMatch, site: TextRange, text: string): Iterable<TokenMatch> {
  const { value, name, items } = match.captures;
  const method = textOf(text, captureOf(match, "name"));
  const receiver = captureOf(match, "value");
  const args = captureOf(match, "items");
  const block = captureOf(match, "_block");
  // A pattern of the query may know better.
  const { precedence } = match;
  if (block) yield* withBlock(method, site, receiver, args, block);
  if (args) yield* methodsNamedIn({ method, receiver, args, iterates: ITERATORS.has(method) }, text);
  if (!receiver && IMPORTS.has(method)) yield* imported(method, site, args);
  if (method === "new") {
    if (!receiver) yield { captures: { "expr.self": name } };
    yield { captures: { "expr.new": site, type: value ?? name, items }, precedence };
  } else if (!receiver && (method === "raise" || method === "fail")) {
    const [error] = childrenOf(args);
    if (error && isConstant(error)) yield { captures: { "reference.instantiates": error } };
    yield { captures: { "expr.nothing": site } };
  } else if (method === "class" && textOf(text, receiver) === "self") {
    yield { captures: { "expr.same": site, value: name }, settings: { asValue: null } };
  } else if (receiver ? KEEP_RECEIVER.has(method) : method === "super") {
    yield { captures: { "expr.same": site, value: value ?? name } };
  } else {
    ASSIGNED.lastIndex = site.end;
    const several = args && TAKES_COUNT.has(method) ? SEVERAL : undefined;
    const settings = receiver && !args && ASSIGNED.test(text) ? { name: `${method}=` } : several;
    yield {
      captures: { "expr.call": site, value, name, items },
      settings: receiver ? settings : NEVER_VARIABLE,
      precedence,
    };
  }
}

export function isConstant({ node }: TextRange): boolean {
  return node?.type === "constant" || node?.type === "scope_resolution";
}

function* imported(method: string, site: TextRange, args: TextRange | undefined): Iterable<TokenMatch> {
  const source = childrenOf(args).at(-1);
  if (source?.node?.type !== "string" || source.node.namedChildCount !== 1) return;
  const settings =
    method === "autoload"
      ? { bindsNothing: null }
      : { glob: null, source: method === "require_relative" ? "./" : undefined };
  yield { captures: { import: site, source }, settings };
}

function* withBlock(
  method: string,
  site: TextRange,
  receiver: TextRange | undefined,
  args: TextRange | undefined,
  body: TextRange,
): Iterable<TokenMatch> {
  if (receiver && (ITERATORS.has(method) || method === "tap")) {
    const [parameters] = childrenOf(body);
    const [name] = parameters?.node?.type === "block_parameters" ? childrenOf(parameters) : [];
    if (name?.node?.type !== "identifier") return;
    yield { captures: { binding: name, name, value: receiver }, settings: method === "tap" ? {} : { via: "_element" } };
  } else if (!receiver && (TESTS.has(method) || method === "task")) {
    const [first] = childrenOf(args);
    const name = first?.node?.type === "pair" ? childrenOf(first)[0] : first;
    if (!name || (method !== "task" && name.node?.type !== "string")) return;
    const settings = { anonymous: null, ...(method === "task" ? { prefix: "task " } : { flags: "Test" }) };
    yield { captures: { "definition.function": site, name, body }, settings };
  }
}
