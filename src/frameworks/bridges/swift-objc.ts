// Swift and Objective-C: each offers its classes and methods under the names that the other's compiler gives them.

import { Flag } from "../../model/facts.ts";
import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { classesOf, headOf, supertypesOf } from "../shared/native.ts";
import { childRanges, typeOf } from "../shared/nodes.ts";

export const swiftObjc: Framework = {
  id: "swift-objc",
  languages: ["swift", "objc"],
  mayApply: (path, text) => path.endsWith(".h") || (path.endsWith(".swift") && /@objc|NSObject/.test(text)),
  read: (file) => (file.language === "objc" ? readHeader(file) : readSwift(file)),
};

/** The channels that the two languages' look-up rules import from. */
const [OBJC, SWIFT] = ["objc", "swift"];
const PREPOSITIONS =
  "About|After|As|At|Before|Between|By|For|From|In|Into|Of|On|Over|Through|To|Under|Using|Via|With|Within|Without";
const SPLIT = new RegExp(`(?<=.)(?:${PREPOSITIONS})(?![a-z])`, "g");
const STARTS_WITH_PREPOSITION = new RegExp(`^(?:${PREPOSITIONS})(?![a-z])`);
const ENDS_IN_PREPOSITION = new RegExp(`(?:${PREPOSITIONS})$`);
/** The grammar is not shown this macro. */
const SWIFT_NAME = /\bNS_SWIFT_NAME\(\s*(\w+)(?:\(([\w:]*)\))?\s*\)/;

interface Spelling {
  readonly name: string;
  readonly labels: readonly string[];
}

function readHeader(file: FileView): void {
  for (const symbol of file.symbols) {
    const { kind, name, parent, flags } = symbol;
    if (kind === "class" || kind === "interface")
      offer(file, OBJC, SWIFT_NAME.exec(headOf(file, symbol))?.[1] ?? name, symbol);
    if (kind !== "method" || !parent || flags & Flag.Local) continue;
    // Swift throws the error, and may await what a completion handler is given.
    const isShortened = /completion\w*:$/i.test(name) || (/error:$/i.test(name) && !SWIFT_NAME.test(file.text(symbol)));
    for (const spelling of swiftSpellings(file, symbol)) {
      const required = Math.max(0, spelling.labels.length - Number(isShortened));
      file.mark({ type: "offer", channel: `${OBJC}.${parent.name}`, ...spelling, required, symbol: symbol.index });
    }
  }
}

/** Swift drops words that repeat a type, by rules that need every header, so each possible name is offered. */
function swiftSpellings(file: FileView, method: SymbolView): Spelling[] {
  const [, given, written] = SWIFT_NAME.exec(file.text(method)) ?? [];
  if (given) return [{ name: given, labels: (written ?? "").split(":").slice(0, -1).map(unlessBlank) }];
  if (!method.name.includes(":")) return [{ name: method.name, labels: [] }];
  const [head = "", ...rest] = method.name.split(":").slice(0, -1);
  const spell = (name: string, label: string): Spelling => ({ name, labels: [label, ...rest] });
  if (/^init(?![a-z])/.test(head)) return [spell("init", head.replace(/^init(?:With)?/, ""))];
  const first = method.function?.parameters[0]?.type;
  const type = first ? file.text(first) : "";
  const splits = Array.from(head.matchAll(SPLIT), ({ index }) => spell(head.slice(0, index), head.slice(index)));
  const words = Array.from(head.matchAll(/(?<=[a-z])[A-Z]/g), ({ index }) => index);
  const repeatsType = (tail: string): boolean =>
    type.includes(tail) || (tail === "Object" && /^id\b/.test(type)) || (tail === "Block" && type.includes("^"));
  const pruned = words.filter((at) => repeatsType(head.slice(at))).map((at) => spell(head.slice(0, at), ""));
  const isFactory = method.flags & Flag.Static && method.type && /^instancetype/.test(file.text(method.type));
  const made = isFactory ? /^(\w+?)With(\w+)$/.exec(head) : null;
  const isNamedAfterClass = made && method.parent?.name.toLowerCase().endsWith((made[1] as string).toLowerCase());
  return isNamedAfterClass ? [spell("init", made[2] as string)] : [spell(head, ""), ...splits, ...pruned];
}

function readSwift(file: FileView): void {
  for (const { type, methods } of classesOf(file)) {
    const head = headOf(file, type);
    const name = renamed(head) ?? type.name;
    const exposesAll = head.includes(type.kind === "extension" ? "@objc" : "@objcMembers");
    const exposed = methods.filter((method) => {
      const own = headOf(file, method);
      return (
        /@objc\b|@IBAction/.test(own) || (exposesAll && !own.includes("@nonobjc") && !(method.flags & Flag.Private))
      );
    });
    const isExposed = head.includes("@objc") || exposed.length > 0 || supertypesOf(file, type).includes("NSObject");
    if (type.kind === "class" && isExposed) offer(file, SWIFT, name, type);
    for (const method of exposed)
      for (const owner of new Set([name, type.name]))
        offer(file, `${SWIFT}.${owner}`, selectorOf(file, method), method);
  }
}

function selectorOf(file: FileView, method: SymbolView): string {
  const given = renamed(headOf(file, method));
  if (given) return given;
  const labels = (method.function?.parameters ?? []).map((each) =>
    unlessBlank(/^\w+/.exec(file.text(each))?.[0] ?? ""),
  );
  const bodyStart = childRanges(method).find((part) => typeOf(part) === "function_body")?.start ?? method.end;
  const effects = file.text({ start: method.function?.parameters.at(-1)?.end ?? method.nameStart, end: bodyStart });
  if (/\basync\b/.test(effects)) labels.push("completionHandler");
  else if (/\bthrows\b/.test(effects)) {
    if (labels.length === 0) return `${method.name}AndReturnError:`;
    labels.push("error");
  }
  const [first, ...rest] = labels;
  if (first === undefined) return method.name;
  const word = first.charAt(0).toUpperCase() + first.slice(1);
  const isJoined = !word || STARTS_WITH_PREPOSITION.test(word) || ENDS_IN_PREPOSITION.test(method.name);
  return `${[method.name + (isJoined ? "" : "With") + word, ...rest].join(":")}:`;
}

function offer(file: FileView, channel: string, name: string, { index }: SymbolView): void {
  file.mark({ type: "offer", channel, name, symbol: index });
}

function renamed(head: string): string | undefined {
  return /@objc\(\s*([\w:]+)\s*\)/.exec(head)?.[1];
}

function unlessBlank(label: string): string {
  return label === "_" ? "" : label;
}
