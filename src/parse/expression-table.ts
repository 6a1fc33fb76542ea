// A file's expressions, each stored once, and the shapes that are made from several.

import { type Expression, type ExpressionId, NOTHING, Op, Space, UNKNOWN } from "../model/facts.ts";

/** A union of more is as good as unknown. */
const MAX_OPTIONS = 24;

export class ExpressionTable {
  readonly expressions: Expression[] = [[Op.Unknown], [Op.Nothing], [Op.Function, UNKNOWN, [], 0, 1, UNKNOWN]];
  private readonly ids = new Map<string, ExpressionId>();

  add(expression: Expression): ExpressionId {
    const key = keyOf(expression);
    let id = this.ids.get(key);
    if (id === undefined) {
      id = this.expressions.push(expression) - 1;
      this.ids.set(key, id);
    }
    return id;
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
    const options = steps.split("|").map((alternative) =>
      alternative.split(" ").reduce((object, step) => {
        if (!step.endsWith("()")) return step ? this.member(object, step) : object;
        return this.add([Op.Call, this.member(object, step.slice(0, -2), Space.Call), []]);
      }, value),
    );
    return this.first(options);
  }
}

function keyOf(expression: Expression): string {
  switch (expression[0]) {
    case Op.Name:
    case Op.Member:
      return `${expression[0]} ${expression[2]} ${expression[3]} ${expression[1]}`;
    case Op.Instance:
      return `${expression[0]} ${expression[1]}`;
    default:
      return JSON.stringify(expression);
  }
}
