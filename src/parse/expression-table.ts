// A file's expressions, each stored once, and the shapes that are made from several.

import { type Expression, type ExpressionId, NOTHING, Op, Space, UNKNOWN, UNREAD_LAMBDA } from "../model/facts.ts";

/** A union of more is as good as unknown. */
const MAX_OPTIONS = 24;

const stepsByText = new Map<string, string[][]>();

export class ExpressionTable {
  /** It starts with `UNKNOWN`, `NOTHING` and `UNREAD_LAMBDA`. */
  readonly expressions: Expression[] = [[Op.Unknown], [Op.Nothing], [Op.Function, UNKNOWN, [], 0, 1, UNKNOWN]];
  /** Open addressing over positions in `expressions`; 0 is free, since the unknown is never added. */
  private slots = new Int32Array(256);
  private readonly hashes: number[] = [0, 0, 0];

  add(expression: Expression): ExpressionId {
    const hash = hashOf(expression);
    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (let id = this.slots[slot] as number; id !== 0; id = this.slots[slot] as number) {
      if (this.hashes[id] === hash && areEqual(this.expressions[id] as Expression, expression)) return id;
      slot = (slot + 1) & mask;
    }
    const id = this.expressions.push(expression) - 1;
    this.hashes.push(hash);
    this.slots[slot] = id;
    if (id * 2 > mask) this.grow();
    return id;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 4);
    const mask = this.slots.length - 1;
    for (let id = UNREAD_LAMBDA + 1; id < this.hashes.length; id++) {
      let slot = (this.hashes[id] as number) & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = id;
    }
  }

  at(id: ExpressionId): Expression {
    return this.expressions[id] as Expression;
  }

  member(object: ExpressionId, name: string, space: Space = Space.Value): ExpressionId {
    return this.add([Op.Member, name, space, object]);
  }

  instance(type: ExpressionId): ExpressionId {
    return type === UNKNOWN || type === NOTHING ? type : this.add([Op.Instance, type]);
  }

  builtin(name: string, args: readonly ExpressionId[] = []): ExpressionId {
    const base = this.add([Op.Builtin, name]);
    return args.length > 0 ? this.add([Op.Apply, base, args]) : base;
  }

  either(options: readonly ExpressionId[]): ExpressionId {
    if (options.length === 1) return options[0] as ExpressionId;
    const distinct = [...new Set(options)].filter((option) => option !== NOTHING);
    if (distinct.length > MAX_OPTIONS) return UNKNOWN;
    return distinct.length > 1 ? this.add([Op.Either, distinct]) : (distinct[0] ?? NOTHING);
  }

  first(options: readonly ExpressionId[]): ExpressionId {
    const useful = options.filter((option) => option !== NOTHING && option !== UNKNOWN).slice(0, MAX_OPTIONS);
    return useful.length > 1 ? this.add([Op.First, useful]) : (useful[0] ?? UNKNOWN);
  }

  /**
   * Follows the steps of a `via` setting: members separated by spaces, `()` for a call,
   * and `|` between alternatives, of which an empty one is the value itself.
   */
  via(value: ExpressionId, steps: string | null | undefined): ExpressionId {
    if (!steps || value === UNKNOWN) return value;
    const alternatives = stepsByText.get(steps) ?? steps.split("|").map((alternative) => alternative.split(" "));
    stepsByText.set(steps, alternatives);
    const options = alternatives.map((alternative) =>
      alternative.reduce((object, step) => {
        if (!step.endsWith("()")) return step ? this.member(object, step) : object;
        return this.add([Op.Call, this.member(object, step.slice(0, -2), Space.Call), []]);
      }, value),
    );
    return this.first(options);
  }
}

type Field = number | string | readonly Field[];

function hashOf(fields: readonly Field[]): number {
  let hash = fields.length;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] as Field;
    if (typeof field === "string") {
      for (let at = 0; at < field.length; at++) hash = Math.imul(hash ^ field.charCodeAt(at), 0x01000193);
    } else {
      hash = Math.imul(hash ^ (typeof field === "number" ? field : hashOf(field)), 0x9e3779b1);
    }
    hash ^= hash >>> 15;
  }
  return hash;
}

function areEqual(a: readonly Field[], b: readonly Field[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    const ours = a[at];
    if (typeof ours === "object" ? !areEqual(ours, b[at] as Field[]) : ours !== b[at]) return false;
  }
  return true;
}
