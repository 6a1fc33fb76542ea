// The addresses under which senders find a file's receivers. They come from that file alone, as all offers do, so a
// receiver whose key is a name is filed under that name, and each constant under its text.

import type { Key, ReceiveMark } from "../../model/channels.ts";
import { decodeExpression } from "../../model/expressions.ts";
import { type Expression, type ExpressionId, type FileFacts, Op } from "../../model/facts.ts";
import type { ConstantMark } from "../../model/marks.ts";

/** No name of a symbol is an address, so both can be noted as names. */
export function addressOf(channel: string, word: string): string {
  return `${channel} <- ${word}`;
}

export function addressOfText(text: string): string {
  return addressOf("", text);
}

export function addressesOf(facts: FileFacts, mark: ReceiveMark | ConstantMark): string[] {
  if (mark.type === "constant") return Object.values(mark.text).map(addressOfText);
  return mark.key ? wordsOf(facts, mark.key).map((word) => addressOf(mark.channel, word)) : [];
}

function wordsOf(facts: FileFacts, key: Key): string[] {
  if ("text" in key) return [key.text];
  if ("symbol" in key) return [facts.symbols[key.symbol]?.name ?? ""];
  if ("typeName" in key) return [];
  const written = lastNameOf(facts, "value" in key ? key.value : key.type);
  if (written === undefined) return [];
  // After `import { Paid as OrderPaid }`, senders know it as `Paid`.
  const alias = facts.aliases.find(({ name }) => name === written);
  return [...new Set([written, (alias && lastNameOf(facts, alias.value)) ?? written])];
}

function lastNameOf(facts: FileFacts, id: ExpressionId): string | undefined {
  const expression = decodeExpression(facts.expressions.at(id) as Expression);
  switch (expression.op) {
    case Op.Name:
    case Op.Member:
    case Op.Within:
      return expression.name;
    case Op.Symbol:
    case Op.Self:
      return facts.symbols[expression.symbol]?.name;
    case Op.Instance:
      return lastNameOf(facts, expression.type);
    case Op.Apply:
      return lastNameOf(facts, expression.base);
    default:
      return undefined;
  }
}
