// What a C# query cannot say alone: how many namespaces a file has, and parts that have no node of their own.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { amended, captureOf } from "../shared/matches.ts";
import { textOf } from "../shared/text.ts";

/** The syntax does not tell a base class from an interface, and the naming convention does. */
const INTERFACE_NAME = /^(?:[\w.:]*[.:])?I[A-Z]/;

export function* refine(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch> {
  const byTag = Map.groupBy(matches, (match) => match.settings?.refine);
  const tagged = (tag: string): TokenMatch[] => byTag.get(tag) ?? [];
  const namespaces = tagged("namespace");
  for (const match of namespaces) yield namespace(match, namespaces.length === 1);
  const firstNamespace = namespaces.reduce((at, match) => Math.min(at, siteOf(match).start), text.length);
  for (const match of tagged("using")) {
    // The group keeps the directive's names from being read as expressions.
    yield { captures: { group: siteOf(match) } };
    yield using(match, text, firstNamespace);
  }

  const contracts = new Set(tagged("contracts").map((match) => siteOf(match).start));
  for (const match of tagged("supertype")) {
    const site = siteOf(match);
    const list = captureOf(match, "_list") as TextRange;
    const isFirst = site.start - list.start < 200 && text.slice(list.start + 1, site.start).trim() === "";
    const isBase = contracts.has(list.start) || (isFirst && !INTERFACE_NAME.test(textOf(text, site)));
    yield { captures: { [isBase ? "extends" : "implements"]: site } };
  }
  for (const match of tagged("primary")) {
    const settings = { name: textOf(text, captureOf(match, "_type")) };
    yield { captures: { "definition.constructor": siteOf(match) }, settings };
  }
  const calleeEnds = new Set(tagged("callee").map((match) => siteOf(match).end));
  // Types of one name differ by their number of type arguments, and methods are overloads.
  const generics = tagged("generic").map((match) =>
    calleeEnds.has(siteOf(match).end) ? match : amended(match, {}, { arity: null }),
  );
  yield* qualifiedGenerics(tagged("member"), generics);
}

function siteOf(match: TokenMatch): TextRange {
  return captureOf(match, "_site") as TextRange;
}

/** A file's only namespace is its package, whichever way it is written. Several are symbols. */
function namespace(match: TokenMatch, isAlone: boolean): TokenMatch {
  const site = siteOf(match);
  return isAlone
    ? { captures: { namespace: site, name: match.captures.name } }
    : amended(match, { "definition.module": site }, { flags: "Open" });
}

/** A directive inside a namespace may name what it imports relative to that namespace. */
function using(match: TokenMatch, text: string, firstNamespace: number): TokenMatch {
  const site = siteOf(match);
  const written = captureOf(match, "path") as TextRange;
  const name = textOf(text, written);
  const isRooted = name.startsWith("global::");
  const start = written.start + (isRooted ? "global::".length : 0);
  const path = { start, end: name.includes("<") ? written.start + name.indexOf("<") : written.end };
  const source = isRooted || site.start < firstNamespace ? "" : undefined;
  const flags = text.startsWith("global", site.start) ? "Exported" : undefined;
  return amended(match, { import: site, path }, { source, flags });
}

/** The grammar reads `a.B<T>` as the member `B<T>`, where the type arguments apply to all of `a.B`. */
function* qualifiedGenerics(members: readonly TokenMatch[], generics: readonly TokenMatch[]): Iterable<TokenMatch> {
  const byStart = new Map(generics.map((match) => [siteOf(match).start, match]));
  for (const member of members) {
    const { start } = captureOf(member, "name") as TextRange;
    const generic = byStart.get(start);
    if (!generic) {
      yield member;
      continue;
    }
    byStart.delete(start);
    const whole = captureOf(member, "expr.member") as TextRange;
    const name = captureOf(generic, "type") as TextRange;
    const head = { start: whole.start, end: name.end };
    yield amended(
      member,
      { "expr.member": head, name, typeArguments: generic.captures.items },
      { arity: generic.settings?.arity },
    );
    yield amended(generic, { "expr.generic": whole, type: head });
  }
  for (const generic of byStart.values()) yield amended(generic, { "expr.generic": siteOf(generic) });
}
