// What the frameworks that have senders and receivers share: reading keys, and marking handlers.

import { type DeliveryKind, type Key, type ReceiveMark, SCHEDULE } from "../../model/channels.ts";
import { type ExpressionId, UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { type Decorator, decoratorsOf } from "./decorators.ts";
import { givenValue, literalOf } from "./literals.ts";
import { childRanges, descendantsOf, fieldRange, unwrapped } from "./nodes.ts";
import { targetOf } from "./targets.ts";
import { perFile } from "./view.ts";

export interface Decorated {
  readonly symbol: SymbolView;
  readonly decorator: Decorator;
}

/** `Paid.name` and `Paid.getName()` stand for the class. */
const NAME_OF_CLASS = /^\p{Lu}\w*\.(?:get)?(?:[eE]vent)?[nN]ame(?:\(\))?$/u;
const MAX_LABEL = 60;
const membersByParent = perFile((file) => Map.groupBy(file.symbols, ({ parent }) => parent?.index));

/** The text where this file spells it out, and otherwise what the expression names. */
export function keyOf(file: FileView, range: TextRange): Key {
  const text = literalOf(file, range);
  if (text !== undefined) return { text };
  const value = unwrapped(file, range);
  const owner = file.callAt(value)?.receiver ?? file.memberAt(value)?.object;
  return { value: file.expressionAt(owner && NAME_OF_CLASS.test(file.text(value)) ? owner : value) };
}

/** The type of a value, as that of the event in `publish(new Paid(order))`. */
export function typeKeyOf(file: FileView, range: TextRange): Key {
  return { type: file.expressionAt(unwrapped(file, range)) };
}

/** The type that `Paid.class`, `Paid::class`, `typeof(Paid)` or a bare `Paid` names. */
export function classNamedBy(file: FileView, range: TextRange): ExpressionId {
  const [, before = "", name = ""] =
    /^(typeof\(|)(.*?)(?:\)|\.class|::class(?:\.java)?)?$/s.exec(file.text(range)) ?? [];
  const start = range.start + before.length;
  const written = /^\w+$/.test(name) ? file.named(name, start, "type") : UNKNOWN;
  return written === UNKNOWN ? file.expressionAt({ start, end: start + name.length }, "type") : written;
}

/**
 * The function that a call registers. A lambda becomes a symbol named after the call, as `on("paid")`, to which the
 * code around it refers as it would to a named one.
 */
export function registeredHandler(
  file: FileView,
  call: Pick<CallView, "name" | "namePosition">,
  range: TextRange | undefined,
  key?: TextRange | string,
): Target | undefined {
  const written = typeof key === "object" ? (quoted(literalOf(file, key)) ?? file.text(key)) : quoted(key);
  const label = written && written.length <= MAX_LABEL && !written.includes("\n") ? written : "";
  const known = file.symbols.length;
  const handler = targetOf(file, range, `${call.name}(${label})`);
  if (handler && "symbol" in handler && handler.symbol >= known)
    file.refer("references", file.symbol(handler.symbol), call.namePosition);
  return handler;
}

export function receive(
  file: FileView,
  kind: DeliveryKind,
  channel: string,
  handler: Target | SymbolView | undefined,
  more: Omit<ReceiveMark, "type" | "kind" | "channel" | "handler"> = {},
): void {
  if (!handler) return;
  file.mark({
    type: "receive",
    kind,
    channel,
    handler: "index" in handler ? { symbol: handler.index } : handler,
    ...more,
  });
}

export function scheduled(file: FileView, handler: Target | SymbolView | undefined): void {
  receive(file, "job", SCHEDULE, handler);
}

/** The decorators whose last name fits, each with its symbol. */
export function decoratedWith(file: FileView, name: RegExp): Decorated[] {
  return file.symbols.slice(1).flatMap((symbol) => {
    // Reading decorators walks the tree, so the text is asked first.
    if (!/[@[]/.test(file.text({ start: symbol.start, end: symbol.nameStart }))) return [];
    return decoratorsOf(file, symbol).flatMap((decorator) => (name.test(decorator.name) ? { symbol, decorator } : []));
  });
}

export function methodsOf(file: FileView, type: SymbolView, name = /./): SymbolView[] {
  return (membersByParent(file).get(type.index) ?? []).filter((each) => each.function && name.test(each.name));
}

/** The type around a position. */
export function typeAround(file: FileView, position: number): SymbolView | undefined {
  let symbol: SymbolView | undefined = file.symbolAround(position);
  while (symbol && symbol.kind !== "class" && symbol.kind !== "trait") symbol = symbol.parent;
  return symbol;
}

/** The key of a method that takes its event as its first parameter. */
export function parameterKeyOf(file: FileView, method: Pick<SymbolView, "function">): Key | undefined {
  const type = method.function?.parameters[0]?.type;
  return type && { type: file.expressionAt(type, "type") };
}

export function typeArgumentOf(range: CallView | TextRange): TextRange | undefined {
  return typeArgumentsIn(range)[0];
}

/** The type arguments of a call or a type, also where the language keeps them as part of the name. */
export function typeArgumentsIn(range: CallView | TextRange): TextRange[] {
  const named = "callee" in range ? range.callee : range;
  const list = descendantsOf(named, "type_argument_list").find(({ end }) => end === named.end);
  return list ? childRanges(list) : [];
}

/** The name of the type of a Go method's receiver. */
export function goReceiverOf(file: FileView, method: SymbolView): string | undefined {
  const receiver =
    file.language === "go" && method.function && fieldRange({ ...method, start: method.nodeStart }, "receiver");
  return receiver ? /(\w+)\)$/.exec(file.text(receiver))?.[1] : undefined;
}

/** The call that made a value, also through a variable of this file. */
export function makerOf(file: FileView, range: TextRange | undefined): CallView | undefined {
  return range && file.callAt(givenValue(file, range));
}

function quoted(text: string | undefined): string | undefined {
  return text === undefined ? undefined : `"${text}"`;
}
