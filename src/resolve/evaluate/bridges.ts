// Finds what other languages offer under a name, and tells such offers apart by a call's labels.

import { Flag, Op, Space } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import type { OfferMark } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf } from "../unit.ts";
import { type Candidate, type Named, NO_BINDINGS, named, typed } from "../values.ts";
import type { Arguments } from "./arguments.ts";
import { evaluate, instanceOf } from "./evaluate.ts";
import { memberOf } from "./members.ts";

/** `NativeModules.Camera.open` means the method on Android and the one on iOS alike. */
export function offeredOn(context: ResolveContext, channel: string, name: string): Named | undefined {
  const found = offersOn(context, channel, name);
  return found && { ...found, isBridged: true };
}

/** A type, or with `owner` a member, of the language that this one imports. Only one candidate is meant. */
export function importedOffer(
  context: ResolveContext,
  { importsFrom }: LookupRules,
  name: string,
  owner?: string,
): Named | undefined {
  return importsFrom ? offersOn(context, owner ? `${importsFrom}.${owner}` : importsFrom, name) : undefined;
}

export function isImportedBy({ importsFrom, family }: LookupRules, { unit }: Declaration): boolean {
  return importsFrom !== undefined && unit.rules.family !== family;
}

export function fitsOffer({ labels, required }: OfferMark, { unit, ids }: Arguments): boolean {
  if (!labels) return true;
  if (ids.length > labels.length || ids.length < (required ?? labels.length)) return false;
  return ids.every((id, at) => {
    const argument = unit.expression(id);
    if (argument.op === Op.Labelled) return labels[at]?.toLowerCase().startsWith(argument.label.toLowerCase());
    // The lambda of `load(url) { … }` fits any label.
    return labels[at] === "" || argument.op === Op.Function;
  });
}

export function offersOn(context: ResolveContext, channel: string, name: string): Named | undefined {
  context.repository.noteName(name);
  const candidates = new Map<Declaration, Candidate>();
  for (const unit of context.repository.unitsOffering(LookupKey.bridge(channel, name))) {
    for (const offer of unit.marks) {
      if (offer.type !== "offer" || offer.channel !== channel || offer.name !== name) continue;
      const declaration = definitionOf(context, unit.declaration(offer.symbol));
      candidates.set(declaration, { declaration, bindings: NO_BINDINGS, offer });
    }
  }
  return candidates.size > 0 ? { ...named([]), candidates: [...candidates.values()] } : undefined;
}

/** A header offers a method, and another file has its body. */
function definitionOf(context: ResolveContext, declaration: Declaration): Declaration {
  const { flags, name, unit, category } = declaration;
  const parent = parentOf(declaration);
  if (!(flags & Flag.Declaration) || category !== "callable" || !parent) return declaration;
  const owner = parent.owner === undefined ? typed(parent) : instanceOf(context, evaluate(context, unit, parent.owner));
  const side = owner.kind === "typed" ? { ...owner, isType: (flags & Flag.Static) !== 0 } : owner;
  const found = memberOf(context, side, name, Space.Call, unit);
  const [only, other] = found?.kind === "named" ? found.candidates : [];
  return only && !other ? only.declaration : declaration;
}
