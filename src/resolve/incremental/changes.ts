// Compares two versions of a file to find what other files may have relied on.

import { ALL_NAMES, type FileFacts, type SymbolFact } from "../../model/facts.ts";
import { addressesOf } from "./addresses.ts";
import { expressionDigestsOf, hash, symbolKeysOf } from "./digests.ts";

/** The names whose declarations differ. `ALL_NAMES` among them means that any look-up may. */
export function changedNames(before: FileFacts, after: FileFacts): string[] {
  const [was, is] = [digestsByName(before), digestsByName(after)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((name) => was.get(name) !== is.get(name));
}

/** A digest of everything that resolution can read of each name, free of positions. */
function digestsByName(facts: FileFacts): Map<string, number> {
  const { symbols } = facts;
  const symbolKeys = symbolKeysOf(symbols);
  const digestOf = expressionDigestsOf(facts, symbolKeys);
  const digests = new Map<string, number>();
  const mix = (name: string, ...details: unknown[]): void => void digests.set(name, hash([digests.get(name), details]));
  const own = symbols.map((symbol, index) => {
    const { flags, value, owner, supertypes, typeParameters, namespace, macros } = symbol;
    return hash([
      symbolKeys[index],
      flags,
      digestOf(value),
      digestOf(owner),
      supertypes?.map(digestOf),
      typeParameters,
      namespace,
      macros,
    ]);
  });
  symbols.forEach((symbol, index) => {
    const parent = symbols[symbol.parent];
    mix(index === 0 ? ALL_NAMES : symbol.name, own[index], own[symbol.parent]);
    // Only which additions there are matters to their owner's name: a change in one is noted under its own.
    if (symbol.ownerName !== undefined)
      mix(symbol.ownerName, symbol.kind === "extension" ? own[index] : symbolKeys[index]);
    if (symbol.namespace !== undefined) mix(ALL_NAMES, own[index]);
    // An interface is also read as a whole: as a method set, or as the type of a lambda.
    if (parent?.kind === "interface") mix(parent.name, own[index]);
  });
  for (const { name, scope, flags, value, except, macros } of facts.aliases)
    mix(name, symbolKeys[scope], flags, digestOf(value), except, macros);
  // In these marks, every number is a symbol's position or an expression's id.
  const portable = (key: string, value: unknown): unknown =>
    typeof value !== "number" ? value : key === "symbol" ? symbolKeys[value] : digestOf(value);
  for (const mark of facts.marks ?? []) {
    if (mark.type === "offer") mix(mark.name, mark.channel, mark.labels, mark.required, own[mark.symbol]);
    if (mark.type === "supply")
      mix(mark.name, JSON.stringify(mark, portable), "symbol" in mark.value && own[mark.value.symbol]);
    if (mark.type !== "constant" && mark.type !== "handle" && mark.type !== "receive") continue;
    const form = JSON.stringify(mark, portable);
    if (mark.type !== "receive") mix((symbols[mark.symbol] as SymbolFact).name, form);
    if (mark.type !== "handle") for (const address of addressesOf(facts, mark)) mix(address, form);
  }
  mix(ALL_NAMES, facts.language);
  return digests;
}
