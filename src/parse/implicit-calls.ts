// Calls that the language makes where the code names no method: operators, subscripts, loops and `with` blocks.

import { type ExpressionId, NOTHING, Op, Space, UNKNOWN } from "../model/facts.ts";
import type { ExpressionTable } from "./expression-table.ts";
import type { Expressions } from "./expressions.ts";
import type { SiteInFrame } from "./frames.ts";

/** Calls (`enter, exit`), each a chain of steps (`iterator > next`), each with its alternatives (`addTo | add`). */
type Recipe = readonly (readonly (readonly string[])[])[];

const WITH_COUNT = /^(\w+)\/(\d)$/;

const recipes = new Map<string, Recipe>();

/** Adds the references of an `@implicit` site, and returns the result of its first call. */
export function buildImplicitCalls(expressions: Expressions, placed: SiteInFrame): ExpressionId {
  const { site, frame } = placed;
  const { parts, syntax, settings } = site;
  const { table, source, references } = expressions;
  const declared = expressions.typed(parts.type, frame, syntax);
  const subject = declared === UNKNOWN ? expressions.at(parts.value, frame, syntax) : declared;
  const items = expressions.index.itemsOf(site).filter((item) => item.start !== parts.value?.start);
  const args = items.map((item) => expressions.at(item, frame, syntax));
  const operator = parts.name ? source.slice(parts.name) : "";
  const key = (settings.prefix ?? "") + operator;
  const text = settings.calls ?? (syntax.operators && Object.hasOwn(syntax.operators, key) && syntax.operators[key]);
  // An extension may give a standard type an operator: `2 * vector`, `+"text"`.
  const mayBeExtended =
    syntax.memberExtensions &&
    subject !== UNKNOWN &&
    (args.length === 0 || args.some((id) => mayHaveOwnType(table, id)));
  const hasOwnType = mayHaveOwnType(table, subject) || mayBeExtended;
  if (!text || !(hasOwnType || text.includes("::") || text.includes(".."))) return UNKNOWN;
  const position = (parts.name ?? parts.value ?? site).start;

  const callOf = (step: string): ExpressionId => {
    const name = step.replace("$", () => operator);
    if (name.startsWith("::")) {
      if (!hasOwnType && !args.some((id) => mayHaveOwnType(table, id))) return UNKNOWN;
      const callee = withoutReceivers(
        table,
        expressions.names.lookUp(name.slice(2), Space.Call, position, frame, syntax),
      );
      return table.add([Op.Call, callee, [subject, ...args]]);
    }
    if (name.startsWith("..")) {
      const [other = UNKNOWN] = args;
      if (!mayHaveOwnType(table, other)) return UNKNOWN;
      return table.add([Op.Call, table.member(other, name.slice(2), Space.Call), [subject, other]]);
    }
    if (!hasOwnType) return UNKNOWN;
    const isStatic = name.startsWith(".");
    if (isStatic) return table.add([Op.Call, table.member(subject, name.slice(1), Space.Call), [subject, ...args]]);
    const [, method = name, count] = WITH_COUNT.exec(name) ?? [];
    const callee = syntax.memberExtensions
      ? table.add([Op.Member, method, Space.Call, subject, expressions.names.receiversAt(position, frame, syntax)])
      : table.member(subject, method, Space.Call);
    return table.add([Op.Call, callee, count ? new Array(Number(count)).fill(UNKNOWN) : args]);
  };

  const calls = new Set<ExpressionId>();
  for (const [head = [], ...chain] of recipes.getOrInsertComputed(text, recipeOf)) {
    let call = table.first(head.map(callOf));
    calls.add(call);
    for (const names of call === UNKNOWN ? [] : chain) {
      const receiver = call;
      call = table.first(names.map((name) => table.add([Op.Call, table.member(receiver, name, Space.Call), []])));
      calls.add(call);
    }
  }
  for (const call of calls) references.addInManner("implicit call", "calls", call, position, frame.symbol.index);
  return calls.values().next().value ?? UNKNOWN;
}

/** `1 | 2` in a method does not mean the operator of the class around it. */
function withoutReceivers(table: ExpressionTable, id: ExpressionId): ExpressionId {
  const expression = table.at(id);
  return expression[0] === Op.Within ? withoutReceivers(table, expression[4]) : id;
}

function recipeOf(text: string): Recipe {
  return text.split(", ").map((call) => call.split(" > ").map((step) => step.split(" | ")));
}

/** Most operands are literals or of no known type, and a reference for those would only cost time. */
function mayHaveOwnType(table: ExpressionTable, id: ExpressionId): boolean {
  if (id === UNKNOWN || id === NOTHING) return false;
  const expression = table.at(id);
  switch (expression[0]) {
    case Op.Instance:
      return !isStandard(table, expression[1]);
    case Op.Member:
      return expression[3] !== UNKNOWN;
    case Op.Call: {
      const callee = table.at(expression[1]);
      return callee[0] !== Op.Unknown && (callee[0] !== Op.Member || callee[3] !== UNKNOWN);
    }
    default:
      return expression[0] !== Op.Function && expression[0] !== Op.Tuple;
  }
}

function isStandard(table: ExpressionTable, type: ExpressionId): boolean {
  const expression = table.at(type);
  return expression[0] === Op.Apply ? isStandard(table, expression[1]) : expression[0] === Op.Builtin;
}
