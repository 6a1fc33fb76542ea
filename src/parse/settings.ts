// What `(#set! …)` may say, as docs/contributing.md describes it.

import { Flag } from "../model/facts.ts";
import type { PatternSettings } from "../model/language.ts";

/** Every pattern's options have this one shape, which keeps reading them fast. */
export type PatternOptions = Readonly<ReturnType<typeof read>>;

const known = new WeakMap<PatternSettings, PatternOptions>();
const NO_OPTIONS = read({});

export function optionsOf(settings: PatternSettings | undefined): PatternOptions {
  if (!settings) return NO_OPTIONS;
  let options = known.get(settings);
  if (!options) {
    options = read(settings);
    known.set(settings, options);
  }
  return options;
}

function read(settings: PatternSettings) {
  const has = (value: string | null | undefined): boolean => value !== undefined;
  const text = (value: string | null | undefined): string | undefined => (value === null ? "" : value);
  return {
    after: has(settings.after),
    anonymous: has(settings.anonymous),
    arity: has(settings.arity),
    asValue: has(settings.asValue),
    assigns: has(settings.assigns),
    bindsHead: has(settings.bindsHead),
    bindsNothing: has(settings.bindsNothing),
    early: has(settings.early),
    expected: has(settings.expected),
    extension: has(settings.extension),
    fileWide: has(settings.fileWide),
    first: has(settings.first),
    functionWide: has(settings.functionWide),
    glob: has(settings.glob),
    hoist: has(settings.hoist),
    infers: has(settings.infers),
    isType: has(settings.isType),
    labelled: has(settings.labelled),
    macro: has(settings.macro),
    memberwise: has(settings.memberwise),
    method: has(settings.method),
    neverCalled: has(settings.neverCalled),
    neverVariable: has(settings.neverVariable),
    openEnded: has(settings.openEnded),
    optional: has(settings.optional),
    path: has(settings.path),
    qualifiedOwner: has(settings.qualifiedOwner),
    quotesTypes: has(settings.quotesTypes),
    rebinds: has(settings.rebinds),
    receiver: has(settings.receiver),
    receives: has(settings.receives),
    recursive: has(settings.recursive),
    refine: has(settings.refine),
    shares: has(settings.shares),
    symbol: has(settings.symbol),
    typeArguments: has(settings.typeArguments),
    unlessVariable: has(settings.unlessVariable),
    unset: has(settings.unset),
    unwrapsOne: has(settings.unwrapsOne),
    alias: text(settings.alias),
    calls: text(settings.calls),
    edge: text(settings.edge),
    implicit: text(settings.implicit),
    language: text(settings.language),
    name: text(settings.name),
    prefix: text(settings.prefix),
    props: text(settings.props),
    rest: text(settings.rest),
    shownAs: text(settings.shownAs),
    source: text(settings.source),
    suffix: text(settings.suffix),
    type: text(settings.type),
    via: text(settings.via),
    flags: settings.flags?.split(" ").reduce((flags, name) => flags | Flag[name as keyof typeof Flag], 0) ?? 0,
    /** Not set by a pattern: the macros around the embedded code that a site is in. */
    macros: undefined as readonly string[] | undefined,
  };
}
