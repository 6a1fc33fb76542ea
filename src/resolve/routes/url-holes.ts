// Fills the holes in a URL: with a caller's arguments, and with the URLs that constants, fields and functions give.

import { type ExpressionId, Op, Space } from "../../model/facts.ts";
import { COMPUTED } from "../../model/marks.ts";
import {
  HOLE,
  type NamedHole,
  type ParameterHole,
  type UrlArgument,
  type UrlHole,
  type UrlMark,
} from "../../model/requests.ts";
import type { ResolveContext } from "../context.ts";
import { constantAt, declarationNamedBy, expandConstants } from "../evaluate/marked.ts";
import { memberOf } from "../evaluate/members.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Value } from "../values.ts";

/** One mark, as it is reached by a chain of calls. */
export interface Activation {
  readonly unit: Unit;
  readonly holes?: readonly UrlHole[];
  /** The call that has led here. */
  readonly caller?: { readonly from: Activation; readonly args: readonly UrlArgument[] };
  /** What `this` is, where the call tells. */
  readonly self?: Value;
}

/** Bounds URLs that are made of URLs. */
const MAX_HOLES = 64;

/** Fills the texts of one request. */
export class HoleFiller {
  /** The marks whose arguments have supplied a path. */
  readonly suppliers = new Set<Activation>();
  /** Whether a path is a parameter that nothing has supplied. */
  isOpen = false;
  private holesLeft = MAX_HOLES;

  constructor(private readonly context: ResolveContext) {}

  fill(text: string, at: Activation): string {
    return expandConstants(this.context, at.unit, text).replace(HOLE, (_, position: string) => {
      const hole = at.holes?.[Number(position)];
      if (!hole || --this.holesLeft < 0) return COMPUTED;
      return "parameter" in hole ? this.given(hole, at) : this.named(hole, at);
    });
  }

  private given({ parameter, key, or, isPath }: ParameterHole, at: Activation, owner = at): string {
    const absent = (): string => (or === undefined ? COMPUTED : this.fill(or, owner));
    if (!at.caller) {
      this.isOpen ||= isPath === true;
      return COMPUTED;
    }
    const { from, args } = at.caller;
    const argument = args[parameter];
    if (!argument) return absent();
    if (isPath) this.suppliers.add(from);
    const text = key === undefined ? argument.text : argument.entries?.[key];
    const whole = text ?? (key === undefined ? COMPUTED : (argument.rest ?? argument.text));
    if (whole === undefined) return absent();
    const only = whole.replace(HOLE, "") === "" ? Array.from(whole.matchAll(HOLE)) : [];
    const passed = only.length === 1 ? from.holes?.[Number(only[0]?.[1])] : undefined;
    if (passed && "parameter" in passed) {
      // The caller passes its own parameter on, or the record that has the entry.
      if (text === undefined && !passed.key)
        return this.given({ parameter: passed.parameter, key, or, isPath }, from, owner);
      if (text !== undefined) return this.given({ ...passed, isPath: isPath || passed.isPath }, from);
    }
    return text === undefined ? COMPUTED : this.fill(text, from);
  }

  private named({ of, member, args }: NamedHole, at: Activation): string {
    const own = member === undefined ? undefined : this.memberOfSelf(at, member);
    const found = own ? urlOf(own, "") : this.urlAt(at.unit, of, "");
    if (found) {
      const { unit, mark, text } = found;
      const self = member === undefined ? undefined : at.self;
      return this.fill(text, { unit, holes: mark.holes, caller: args && { from: at, args }, self });
    }
    if (!args) return (own ? undefined : constantAt(this.context, at.unit, of)) ?? COMPUTED;
    // `withBase("/users")` most likely puts something before the path.
    const first = args[0]?.text === undefined ? "" : this.fill(args[0].text, at);
    return first.startsWith("/") ? COMPUTED + first : COMPUTED;
  }

  private memberOfSelf({ self, unit }: Activation, name: string): Declaration | undefined {
    const { context } = this;
    const value = self && context.attempt(() => memberOf(context, self, name, Space.Value, unit));
    return value?.kind === "named" && value.candidates.length === 1 ? value.candidates[0]?.declaration : undefined;
  }

  private urlAt(unit: Unit, of: ExpressionId, keys: string): ReturnType<typeof urlOf> {
    const declaration = declarationNamedBy(this.context, unit, of);
    const found = declaration && urlOf(declaration, keys);
    const expression = unit.expression(of);
    return (
      found ??
      (expression.op === Op.Member ? this.urlAt(unit, expression.object, `.${expression.name}${keys}`) : undefined)
    );
  }
}

function urlOf({ unit, index }: Declaration, keys: string): { unit: Unit; mark: UrlMark; text: string } | undefined {
  const mark = unit.marks.find((each): each is UrlMark => each.type === "url" && each.symbol === index);
  const text = mark?.text[keys];
  return mark && text !== undefined ? { unit, mark, text } : undefined;
}
