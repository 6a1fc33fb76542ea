// Hands the type that a context expects down to the literals and lambdas in it, whose keys and parameters it explains.

import { lastWhere } from "../model/bisect.ts";
import { type ExpressionId, Op, Space, UNKNOWN } from "../model/facts.ts";
import type { Expressions } from "./expressions.ts";
import type { Deferred, Frame, SiteInFrame } from "./frames.ts";
import { type Site, type Span, sameRange } from "./site.ts";

const MAX_DEPTH = 12;
/** What an `async` function returns is what its declared result holds. */
const AWAITED = "_awaited|";

interface Key {
  readonly name: string;
  readonly position: number;
  readonly symbol: number;
  readonly object: Deferred;
  readonly isRead?: boolean;
}

export class Expectations {
  private readonly keys: Key[] = [];

  constructor(private readonly expressions: Expressions) {}

  /** Takes down all that types in the file say. It builds nothing, as a lambda must know its type when it is built. */
  collect(): void {
    const { outline } = this.expressions;
    for (const draft of outline.drafts) {
      for (const placed of draft.sites) {
        this.expectDeclaredType(placed);
        const { type, value } = placed.site.parts;
        if (type && !value && placed.inner?.returns) this.expectResult(placed, this.typeOf(placed, placed.inner), 0);
      }
    }
    for (const placed of outline.contexts) {
      if (placed.site.role === "key") this.addKey(placed);
      else this.expect(placed.site.parts.value, this.objectOf(placed));
    }
    for (const placed of outline.uses) {
      const { variant, parts } = placed.site;
      if (variant === "cast") this.expectDeclaredType(placed);
      else if (variant === "lambda" && parts.type) this.expectResult(placed, this.typeOf(placed, placed.inner), 0);
    }
  }

  /** In `const f: Handler = (request) => …` the annotation types the parameters, and in a literal it names the keys. */
  expectDeclaredType(placed: SiteInFrame): void {
    const { type, value } = placed.site.parts;
    if (type && value) this.expect(value, this.typeOf(placed));
  }

  expect(span: Span | undefined, expected: Deferred, depth = 0): void {
    const placed = span && depth < MAX_DEPTH ? this.expressions.outline.expressions.get(span) : undefined;
    if (!placed) return;
    const { site, inner } = placed;
    if (site.variant === "lambda") {
      (inner as Frame).expected = expected;
      if (!site.parts.type) this.expectResult(placed, this.resultOf(expected), depth);
    } else if (site.variant === "record") this.expectEntries(placed, expected, depth);
    else if (passesOn(site) && this.holdsFrame(site)) {
      const each = site.variant === "literal" ? this.through(expected, "_index") : expected;
      const { value } = site.parts;
      for (const item of value ? [value] : this.expressions.index.itemsOf(site))
        if (!sameRange(item, site)) this.expect(item, each, depth + 1);
    }
  }

  /** Whether an argument that is no lambda has a part that a type would explain. */
  isContextual(argument: Span): boolean {
    const site = this.expressions.outline.expressions.get(argument)?.site;
    return site !== undefined && (site.variant === "record" || (passesOn(site) && this.holdsPart(site, 0)));
  }

  /** Adds a reference from each key to the member that it names. */
  build(): void {
    const { table, references } = this.expressions;
    for (const { name, position, symbol, object, isRead } of this.keys) {
      const id = object();
      if (id !== UNKNOWN)
        references.addInManner(
          isRead ? "destructuring" : "initialiser",
          "references",
          table.member(id, name),
          position,
          symbol,
        );
    }
  }

  private expectEntries({ site, frame }: SiteInFrame, object: Deferred, depth: number): void {
    const { index, outline, source } = this.expressions;
    for (const item of index.itemsOf(site)) {
      const method = outline.definitions.get(item);
      const entry = outline.expressions.get(item)?.site;
      const placed = method?.sites.at(-1);
      const key = placed?.site.parts.name ?? (entry?.variant === "entry" ? entry.parts.name : undefined);
      const name = key ? source.keyAt(key, site.syntax) : source.nameAt(item, site.syntax);
      // What has no name is spread into the literal.
      if (name === undefined) {
        this.expect(item, object, depth + 1);
        continue;
      }
      this.keys.push({ name, position: (key ?? item).start, symbol: (method ?? frame.symbol).index, object });
      const value = (placed?.site ?? entry)?.parts.value;
      if (value) this.expectMember(value, object, name, depth);
      else if (placed?.inner?.kind === "function") {
        const expected = this.memberOf(object, name);
        placed.inner.expected = expected;
        if (!placed.site.parts.type) this.expectResult(placed, this.resultOf(expected), depth);
      }
    }
  }

  private addKey(placed: SiteInFrame): void {
    const { site, frame } = placed;
    const key = site.parts.name ?? site.span;
    const name = this.expressions.source.keyAt(key, site.syntax);
    const object = this.objectOf(placed);
    this.keys.push({ name, position: key.start, symbol: frame.symbol.index, object, isRead: site.variant === "read" });
    if (site.parts.value) this.expectMember(site.parts.value, object, name, 0);
  }

  private expectMember(value: Span, object: Deferred, name: string, depth: number): void {
    if (this.expressions.lambdaAt(value) || this.holdsFrame(value))
      this.expect(value, this.memberOf(object, name), depth + 1);
  }

  private expectResult({ site, inner }: SiteInFrame, result: Deferred, depth: number): void {
    const awaited = this.through(result, AWAITED);
    for (const { site: statement } of inner?.returns ?? []) this.expect(statement.parts.value, awaited, depth + 1);
    if (site.role === "expr") this.expect(site.parts.value, awaited, depth + 1);
  }

  /** What a `@key` belongs to, or what `@expected` expects. */
  private objectOf({ site, frame }: SiteInFrame): Deferred {
    const { expressions } = this;
    const { table } = expressions;
    const { parts, settings, syntax } = site;
    return expressions.defer(() => {
      if (parts.type) return table.via(expressions.typed(parts.type, frame, syntax), settings.via);
      const owner = expressions.at(parts.owner, frame, syntax);
      const call = table.at(owner);
      if (settings.memberwise)
        return call[0] === Op.Call || call[0] === Op.New ? table.add([Op.New, call[1], call[2]]) : UNKNOWN;
      if (settings.props === undefined || owner === UNKNOWN) return owner;
      const parameter = table.add([Op.LambdaParameter, owner, 0]);
      return table.first([parameter, table.member(table.instance(owner), settings.props, Space.Value)]);
    });
  }

  private typeOf({ site, frame }: SiteInFrame, scope: Frame = frame): Deferred {
    return this.expressions.defer(() => this.expressions.typed(site.parts.type, scope, site.syntax));
  }

  /** In a `Record<string, Order>` every key has an `Order`. */
  private memberOf(object: Deferred, name: string): Deferred {
    const { table } = this.expressions;
    return this.derived(object, (id) => table.first([table.member(id, name), table.member(id, "_index")]));
  }

  private resultOf(signature: Deferred): Deferred {
    return this.derived(signature, (id) => this.expressions.table.add([Op.Call, id, []]));
  }

  private through(value: Deferred, steps: string): Deferred {
    return this.derived(value, (id) => this.expressions.table.via(id, steps));
  }

  private derived(from: Deferred, derive: (id: ExpressionId) => ExpressionId): Deferred {
    return this.expressions.defer(() => (from() === UNKNOWN ? UNKNOWN : derive(from())));
  }

  private holdsPart(site: Site, depth: number): boolean {
    if (depth > MAX_DEPTH || !this.holdsFrame(site)) return false;
    const { index, outline } = this.expressions;
    return (site.parts.value ? [site.parts.value] : index.itemsOf(site)).some((item) => {
      const inner = sameRange(item, site) ? undefined : outline.expressions.get(item)?.site;
      if (inner?.variant === "record" || inner?.variant === "lambda") return true;
      return inner !== undefined && passesOn(inner) && this.holdsPart(inner, depth + 1);
    });
  }

  /** Literals and lambdas open frames, so a range without one is passed over without asking the syntax tree. */
  private holdsFrame({ start, end }: Span): boolean {
    const { frames } = this.expressions.outline;
    const last = frames[lastWhere(frames.length, (at) => (frames[at] as Frame).start < end)];
    return last !== undefined && last.start >= start;
  }
}

/** Whether its parts are expected to be what it is, or in a list, its elements. */
function passesOn({ variant, settings }: Site): boolean {
  return (
    !settings.via && (variant === "same" || variant === "labelled" || variant === "either" || variant === "literal")
  );
}
