// Candidates for a call that nothing proves, matched by name alone and only when they are few.

import { Flag, Op, Space } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Arguments, acceptsCount } from "../evaluate/arguments.ts";
import { evaluate, instanceOf, settle } from "../evaluate/evaluate.ts";
import { isOwnType } from "../evaluate/fit.ts";
import { isCommon } from "../evaluate/members.ts";
import { lookUpName } from "../evaluate/scopes.ts";
import { isGuessable, isMethod, LookupKey } from "../incremental/keys.ts";
import type { Declaration, Unit } from "../unit.ts";
import { isOpaque, type Value } from "../values.ts";

const MAX_GUESSES = 3;
/** A name that one file declares more often says nothing, even if few of those would suit the call. */
const MAX_NAMESAKES = 12;

export function guessCallee(
  context: ResolveContext,
  unit: Unit,
  calleeId: number,
  callee: Value,
  args: Arguments,
  caller: Declaration,
): readonly Declaration[] {
  let expression = unit.expression(calleeId);
  while (expression.op === Op.Within) expression = unit.expression(expression.outer);
  if (expression.op !== Op.Member && expression.op !== Op.Name) return [];
  const { op, name, space } = expression;
  const { rules } = unit;
  // After `const { save } = props`, `save()` calls a value that was read, and no method of that name.
  const isRead = space !== Space.Call && space !== Space.Macro;
  if (isRead && !rules.readingCalls) return [];
  const extensions =
    op === Op.Member && rules.scopedExtensions ? lookUpName(context, unit.file, name, space) : undefined;
  const inScope =
    extensions?.kind === "named"
      ? extensions.candidates.map((each) => each.declaration).filter((each) => each.owner !== undefined)
      : [];
  if (inScope.length > 0 && inScope.length <= MAX_GUESSES) return inScope;
  const isUnbound = op === Op.Name && callee.kind === "foreign" && !isImported(unit, name);
  // `request.User.GetId()` may be of an extension, whatever the library's type of `User` is.
  const isOnLibrary = op === Op.Member && callee.kind === "foreign" && rules.extensionsByNamespace !== undefined;
  const mayGuess =
    op === Op.Member
      ? callee.kind === "unknown" || isOnLibrary || mayBeOwn(context, unit, expression.object, callee)
      : isUnbound && (rules.guessesUnboundNames || space === Space.Macro);
  if (!mayGuess || isCommon(context, rules, name)) return [];
  // `utils.save()`, where `utils` is a module that lacks it, is no call of some method `save`.
  if (op === Op.Member && settle(context, evaluate(context, unit, expression.object)).kind === "module") return [];
  const { repository } = context;
  const isMemberCall = op === Op.Member && space !== Space.Macro;
  const paths = repository.pathsOffering(
    isMemberCall ? LookupKey.method(rules.family, name) : LookupKey.topLevel(rules.family, name),
  );
  if (paths.length > MAX_GUESSES) return [];
  repository.noteName(name);
  const guesses: Declaration[] = [];
  for (const file of new Set([unit, ...paths.map((path) => repository.unit(path))])) {
    const namesakes = file?.named(name) ?? [];
    if (!file || namesakes.length > MAX_NAMESAKES) return [];
    for (const each of namesakes) {
      const isOfKind = isMemberCall
        ? isMethod(each) && (isRead || !(each.flags & Flag.Getter)) && (!isOnLibrary || extendsLibrary(context, each))
        : isGuessable(each, file.declarations, rules) && (space !== Space.Macro || each.kind === "macro");
      const isHidden = each.flags & Flag.Private && rules.overloads && file !== unit;
      const isInReach = !isHidden && (!(each.flags & Flag.Test) || (file === unit && (caller.flags & Flag.Test) !== 0));
      if (
        isOfKind &&
        isInReach &&
        (rules.typesAreValues || space === Space.Macro || acceptsCount(each, args.ids.length))
      )
        guesses.push(each);
    }
  }
  return guesses.length > MAX_GUESSES ? [] : guesses;
}

function extendsLibrary(context: ResolveContext, { unit, owner }: Declaration): boolean {
  return owner !== undefined && !isOwnType(instanceOf(context, evaluate(context, unit, owner)));
}

/** What a library's query returns has no known type, and may be one of the application's models. */
function mayBeOwn(context: ResolveContext, unit: Unit, objectId: number, callee: Value): boolean {
  if (!unit.rules.guessesOnLibraryResults || !isOpaque(callee)) return false;
  const object = settle(context, evaluate(context, unit, objectId));
  return (object.kind === "either" ? object.items : [object]).some(isOpaque);
}

function isImported(unit: Unit, name: string): boolean {
  return unit.aliasesNamed(unit.file, name).length > 0;
}
