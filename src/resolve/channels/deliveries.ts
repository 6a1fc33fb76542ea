// Links a file's senders to their receivers. It is part of resolving that file, so an edit redoes only its own keys.

import { DELIVERIES, type DeliveryRule, type Key, type ReceiveMark, type SendMark } from "../../model/channels.ts";
import type { ConstantMark } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import type { EdgeBuilder } from "../edges/builder.ts";
import { declarationNamedBy, declarationsOf, type Handlers } from "../evaluate/marked.ts";
import { addressesOf, addressOf, addressOfText } from "../incremental/addresses.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Declaration, Unit } from "../unit.ts";
import {
  areEqual,
  fitsTypeArguments,
  type Identity,
  identityOf,
  isSameObject,
  meetsGuard,
  withSupertypes,
} from "./identities.ts";
import { nearestOf } from "./nearest.ts";

type KeyedSend = Extract<SendMark, { channel: string }>;

interface Search {
  readonly context: ResolveContext;
  readonly from: Unit;
  readonly mark: KeyedSend;
}

interface Filed {
  readonly unit: Unit;
  readonly mark: ReceiveMark | ConstantMark;
}

/** A sender with more uncertain receivers than this gets none of them. A model's callbacks are no rivals, and all stay. */
const MAX_GUESSES = 4;

const filings = new WeakMap<Unit, Map<string, Filed[]>>();

export function linkSender(builder: EdgeBuilder, mark: SendMark): void {
  const { context, unit } = builder;
  const verdict = meetsGuard(context, unit, mark.guard);
  if (verdict === "no" || callsOwnFunction(context, unit, mark)) return;
  const found = "to" in mark ? [namedReceiver(context, unit, mark)] : receiversOf(context, unit, mark);
  const targets = new Map<Declaration, boolean>();
  const { edge, proof, guess, declares }: DeliveryRule = DELIVERIES[mark.kind];
  for (const { declarations, isCertain } of declares ? nearestOf(unit, mark.kind, found) : found)
    for (const each of declarations) targets.set(each, isCertain || targets.get(each) === true);
  const isOneOfSeveral = "isForOne" in mark && mark.isForOne && targets.size > 1;
  const isProven = verdict === "yes" && !mark.isGuess && !isOneOfSeveral;
  const guesses = [...targets.values()].filter((isCertain) => !isCertain || !isProven).length;
  const start = { source: mark.symbol, line: mark.line };
  for (const [target, isCertain] of targets) {
    if (isCertain && isProven) {
      if ("to" in mark) builder.dropGuesses(start, target);
      builder.add(edge, start, target, proof);
    } else if (guesses <= MAX_GUESSES || mark.kind === "callback") builder.add(edge, start, target, guess);
  }
}

function callsOwnFunction(context: ResolveContext, unit: Unit, { unlessOwn }: SendMark): boolean {
  const path = unlessOwn && declarationNamedBy(context, unit, unlessOwn.callee)?.unit.path;
  return path !== undefined && !unlessOwn?.except.some((ending) => path.endsWith(ending));
}

function namedReceiver(context: ResolveContext, unit: Unit, { to }: Exclude<SendMark, KeyedSend>): Handlers {
  const { declarations, isCertain } = declarationsOf(context, unit, to);
  return { declarations: declarations.filter(({ category }) => category === "callable"), isCertain };
}

function receiversOf(context: ResolveContext, unit: Unit, mark: KeyedSend): Handlers[] {
  const under = mark.under && identityOf(context, unit, mark.channel, mark.under);
  const search = { context, from: unit, mark };
  for (const key of mark.keys) {
    const found =
      mark.through && "text" in key
        ? receiversAlong(search, [...mark.through, key.text])
        : receiversOfKey(search, key, (own) => !own || (under !== undefined && areEqual(own, under)));
    if (found.length > 0) return found;
  }
  return [];
}

/** Of `admin.users.list`. A receiver may hold several names at once, as `users.list`. The first may be under anything. */
function receiversAlong(search: Search, names: readonly string[], holder?: Identity): Handlers[] {
  return names.flatMap((_, at) => {
    const text = names.slice(0, at + 1).join(".");
    const found = receiversOfKey(search, { text }, (own) => !holder || (own !== undefined && areEqual(own, holder)));
    if (at === names.length - 1) return found;
    return found.flatMap((each) => (each.isCertain ? receiversAlong(search, names.slice(at + 1), each) : []));
  });
}

function receiversOfKey(search: Search, key: Key, isUnder: (own: Identity | undefined) => boolean): Handlers[] {
  const { context, from } = search;
  const { channel, scope } = search.mark;
  context.step();
  const own = identityOf(context, from, channel, key);
  const sent = "type" in key ? withSupertypes(context, own) : own;
  // A declaration is filed under its text, and never under the name of a constant.
  const words = "declares" in DELIVERIES[search.mark.kind] ? [sent.text ?? ""] : wordsFor(context, sent);
  const filed = words.flatMap((word) => filedAt(context, addressOf(channel, word)));
  return [...new Set(filed)].flatMap(({ unit, mark }): Handlers | [] => {
    // What a test subscribes is there for that test alone.
    if (mark.type !== "receive" || !mark.key || (unit.isTest && unit !== from)) return [];
    const wanted = identityOf(context, unit, channel, mark.key);
    const isEqual = areEqual(sent, wanted);
    const isNamesake = mark.takesNamesakes && wanted.declarations[0]?.name === own.declarations[0]?.name;
    if ((!isEqual && !isNamesake) || !isUnder(mark.under && identityOf(context, unit, channel, mark.under))) return [];
    const verdicts = [
      isEqual ? fitsTypeArguments(context, sent, wanted) : "unknown",
      meetsGuard(context, unit, mark.guard),
    ];
    if (scope !== undefined && mark.scope !== undefined)
      verdicts.push(isSameObject(context, { unit: from, scope }, { unit, scope: mark.scope }));
    if (verdicts.includes("no")) return [];
    const { declarations, isCertain } = declarationsOf(context, unit, mark.handler);
    // Of `subscribe(listener)`, only the listener's type may be known, and a type is not run.
    if (DELIVERIES[mark.kind].crosses && declarations.some(({ category }) => category === "type")) return [];
    // A function that fills a queue and empties it hands nothing on.
    if (mark.pulls && declarations[0] === from.declaration(search.mark.symbol)) return [];
    return { declarations, isCertain: isCertain && !mark.isGuess && !verdicts.includes("unknown") };
  });
}

/** All that a receiver may have written for this key: its text, its name, or the name of a constant with that text. */
function wordsFor(context: ResolveContext, { text, declarations }: Identity): string[] {
  const words = new Set(declarations.map(({ name }) => name));
  if (text === undefined) return [...words];
  words.add(text);
  for (const { unit, mark } of filedAt(context, addressOfText(text))) {
    if (mark.type !== "constant") continue;
    for (const [keys, value] of Object.entries(mark.text))
      if (value === text) words.add(keys ? keys.slice(keys.lastIndexOf(".") + 1) : unit.declaration(mark.symbol).name);
  }
  return [...words];
}

function filedAt({ repository }: ResolveContext, address: string): Filed[] {
  repository.noteName(address);
  return repository
    .unitsOffering(LookupKey.address(address))
    .flatMap((unit) => filings.getOrInsertComputed(unit, fileMarks).get(address) ?? []);
}

function fileMarks(unit: Unit): Map<string, Filed[]> {
  const filing = new Map<string, Filed[]>();
  for (const mark of unit.marks) {
    if (mark.type !== "receive" && mark.type !== "constant") continue;
    const filed = { unit, mark };
    for (const address of addressesOf(unit.facts, mark)) filing.getOrInsert(address, []).push(filed);
  }
  return filing;
}
