// The events of Laravel and Symfony, and Symfony's messages: dispatching one leads to the listeners of its class.

import type { Key } from "../../model/channels.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import {
  classNamedBy,
  decoratedWith,
  keyOf,
  methodsOf,
  parameterKeyOf,
  receive,
  registeredHandler,
  typeKeyOf,
} from "../shared/channels.ts";
import { itemsOf, literalOf } from "../shared/literals.ts";
import { firstOf, methodOf } from "../shared/names.ts";
import { childRanges, descendantsOf, innermost } from "../shared/nodes.ts";

export const phpEvents: Framework = {
  id: "php-events",
  languages: ["php"],
  mayApply: (path, text) =>
    path.includes("/Listeners/") ||
    /\b(?:event|broadcast|dispatch\w*|listen)\(|\$listen\b|getSubscribedEvents|#\[As(?:Event|Message)/.test(text),
  read(file) {
    for (const { symbol, decorator } of decoratedWith(file, /^As(?:EventListener|MessageHandler)$/)) {
      const name = literalOf(file, decorator.args.get("method")) ?? "__invoke";
      const event = decorator.args.get("event") ?? decorator.args.positional[0];
      for (const method of symbol.function ? [symbol] : methodsOf(file, symbol).filter((each) => each.name === name))
        receive(file, "event", channel, method, { key: event ? eventIn(file, event) : parameterKeyOf(file, method) });
    }
    for (const symbol of [...file.symbols]) readSymbol(file, symbol);
    for (const call of file.calls) readCall(file, call);
  },
};

const channel = "php event";

function readSymbol(file: FileView, symbol: SymbolView): void {
  const { name, parent, value } = symbol;
  if (symbol.function && file.path.includes("/Listeners/") && /^(?:handle|__invoke)/.test(name))
    receive(file, "event", channel, symbol, { key: parameterKeyOf(file, symbol) });
  if (value && /^\$?listen$/.test(name)) {
    for (const [event, listeners] of pairsIn(file, value))
      for (const each of itemsOf(file, listeners))
        receive(file, "event", channel, listenerIn(file, each), { key: eventIn(file, event) });
  }
  if (parent && name === "getSubscribedEvents") {
    const [table] = descendantsOf({ ...symbol, start: symbol.nodeStart }, "array_creation_expression");
    for (const [event, listeners] of table ? pairsIn(file, table) : []) {
      const names = Array.from(file.text(listeners).matchAll(/["'](\w+)["']/g), ([, method]) => method);
      for (const method of methodsOf(file, parent).filter((each) => names.includes(each.name)))
        receive(file, "event", channel, method, { key: eventIn(file, event) });
    }
  }
}

function readCall(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  const [first, second] = args.map(innermost);
  const owner = receiver ? file.text(receiver) : "";
  const send = (...keys: Key[]): void => file.send({ kind: "event", channel, keys }, namePosition);
  if (
    receiver &&
    /^dispatch(?:if|unless)?$/i.test(name) &&
    /^[\\A-Z]/.test(owner) &&
    !/(?:^|\\)(?:Event|Bus)$/.test(owner)
  )
    send({ type: classNamedBy(file, receiver) });
  else if (first && (receiver ? name === "dispatch" : name === "event" || name === "broadcast")) {
    const named = (range: TextRange): Key[] => (/^(?:\$|new\b)/.test(file.text(range)) ? [] : [eventIn(file, range)]);
    // Symfony's `dispatch($event, "name")` goes by the name alone.
    const names = [first, ...(second ? [second] : [])].flatMap(named);
    send(...(names.length > 0 ? names.slice(0, 1) : [typeKeyOf(file, first)]));
  } else if (first && name === "listen" && /Event$|events$/.test(owner)) {
    const lambda = file.functionAt(second ?? first);
    const handler = lambda
      ? registeredHandler(file, call, lambda, second && first)
      : second && listenerIn(file, second);
    for (const event of second ? itemsOf(file, first) : [undefined])
      receive(file, "event", channel, handler, {
        key: event ? eventIn(file, event) : parameterKeyOf(file, { function: lambda }),
      });
  }
}

function eventIn(file: FileView, range: TextRange): Key {
  return file.text(range).endsWith("::class") ? { type: classNamedBy(file, range) } : keyOf(file, range);
}

/** `Notify::class`, or `[Notify::class, "onPaid"]`. */
function listenerIn(file: FileView, range: TextRange): Target | undefined {
  const [type, method] = itemsOf(file, range);
  const name = literalOf(file, method);
  if (!type || !file.text(type).endsWith("::class")) return undefined;
  // The listener's own file may show nothing that would keep its method from being taken for unused.
  file.refer("references", methodOf(file, classNamedBy(file, type), name ?? "handle"), range.start);
  return firstOf(
    (name ? [name] : ["handle", "__invoke"]).map((each) => methodOf(file, classNamedBy(file, type), each)),
  );
}

function pairsIn(file: FileView, table: TextRange): [TextRange, TextRange][] {
  return (file.is(table, "list") ? childRanges(table) : []).flatMap((item): [TextRange, TextRange][] => {
    const [key, value] = childRanges(item);
    return key && value ? [[key, value]] : [];
  });
}
