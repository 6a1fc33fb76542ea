// The calls that Lua uses in place of syntax: `require`, `setmetatable`, iterators and tests.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { amended, captureOf, childrenOf, type Nested } from "../shared/matches.ts";
import { textOf } from "../shared/text.ts";
import type { Survey } from "./survey.ts";
import { argumentsOfGlobalCall, indexOf, nodeTypeOf, typedNames } from "./syntax.ts";

export function readLuaCall({ match, site }: Nested, text: string, survey: Survey): TokenMatch[] {
  const callee = captureOf(match, "value") as TextRange;
  const list = captureOf(match, "items") as TextRange;
  const call = amended(match, { "expr.call": site });
  const name = textOf(text, callee);
  if (name === "require") {
    const source = survey.specifierOf(site);
    if (!source) return [{ captures: { "expr.unknown": site } }];
    // A module's value is what its file returns.
    return [{ captures: { "expr.module": site }, settings: { source, via: "=" } }];
  }
  if (name === "setmetatable") return withMetatable(site, list, text);
  if (name === "typeof" || name === "assert" || name === "table.freeze") {
    const [value] = childrenOf(list);
    return value ? [{ captures: { "expr.same": site, value }, settings: { asValue: null } }] : [];
  }
  const [title, body] = name === "it" || name === "test" ? childrenOf(list) : [];
  if (nodeTypeOf(title) !== "string" || nodeTypeOf(body) !== "function_definition") return [call];
  return [
    { captures: { "definition.function": site, name: title, body }, settings: { anonymous: null, flags: "Test" } },
  ];
}

/** `for key, item in ipairs(items)`: the second name is an element. */
export function* describeLoop(clause: TextRange, text: string): Iterable<TokenMatch> {
  const [variables, values] = childrenOf(clause);
  const [source] = childrenOf(values);
  const [iterated] = argumentsOfGlobalCall(source, "ipairs", text) ??
    argumentsOfGlobalCall(source, "pairs", text) ?? [source];
  for (const [at, { name, type }] of typedNames(variables).entries()) {
    yield {
      captures: { binding: name, name, type, value: at === 1 ? iterated : undefined },
      settings: { via: "_element" },
    };
  }
}

/** The table has its own members and then its metatable's, from this call on. */
function withMetatable(site: TextRange, list: TextRange, text: string): TokenMatch[] {
  const [table, metatable] = childrenOf(list);
  const index = indexOf(metatable, text);
  if (!table) return [];
  if (!index) return [{ captures: { "expr.same": site, value: table } }];
  // The closing parenthesis stands for what is inherited.
  const inherited = { start: list.end - 1, end: list.end };
  const matches: TokenMatch[] = [
    { captures: { "expr.all": site, item: [table, inherited] } },
    { captures: { "expr.same": inherited, value: index }, settings: { via: "__index|" } },
  ];
  if (nodeTypeOf(table) === "identifier") {
    matches.push({ captures: { binding: site, name: table, value: site }, settings: { assigns: null } });
  }
  return matches;
}
