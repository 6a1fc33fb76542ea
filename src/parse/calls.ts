// The expression for a call, whose arguments may take their types from it.

import { type ExpressionId, type ExpressionOf, Op, Space, UNKNOWN, UNREAD_LAMBDA } from "../model/facts.ts";
import type { EdgeKind } from "../model/graph.ts";
import type { Expressions } from "./expressions.ts";
import type { SiteInFrame } from "./frames.ts";
import { labelled } from "./signatures.ts";
import { type Site, type Span, sameRange } from "./site.ts";

/** How long a chain such as `.red.opacity(1)` is followed to its first member. */
const MAX_IMPLIED_STEPS = 6;

export function buildCall(expressions: Expressions, placed: SiteInFrame): ExpressionId {
  const { site, frame } = placed;
  const { parts, settings, syntax } = site;
  const isNew = site.variant === "new";
  const space = isNew ? Space.Type : settings.macro ? Space.Macro : Space.Call;
  const head = parts.type ?? parts.value ?? parts.name;
  let callee: ExpressionId;
  if (settings.expected) callee = expressions.expectedAt(placed);
  else if ((parts.name && parts.value) || settings.name !== undefined || settings.source !== undefined)
    callee = expressions.member(placed, space);
  else if (head && sameRange(head, site)) callee = expressions.leaf(head, frame, syntax, space);
  else callee = expressions.at(head, frame, syntax, space);
  if (settings.unlessVariable && expressions.names.foundVariable) return callee;
  if (settings.neverVariable && head && expressions.names.foundVariable)
    callee = expressions.leaf(head, frame, { ...syntax, variablesAreNotCallable: true }, space);
  callee = expressions.applied(callee, placed);
  const id = withArguments(expressions, placed, isNew ? Op.New : Op.Call, callee);
  const kind = (settings.edge as EdgeKind | undefined) ?? (isNew ? "instantiates" : "calls");
  if (callee !== UNKNOWN)
    expressions.refer(
      kind,
      id,
      settings.expected ? site.start : (parts.name?.start ?? expressions.namePosition(head ?? site)),
      frame,
    );
  return id;
}

function withArguments(
  expressions: Expressions,
  { site, frame }: SiteInFrame,
  op: typeof Op.Call | typeof Op.New,
  callee: ExpressionId,
): ExpressionId {
  const { table } = expressions;
  const items = expressions.index.itemsOf(site);
  const args: ExpressionId[] = [];
  let dependents: number[] | undefined;
  let literals: number[] | undefined;
  for (const item of items) {
    const isLambda = expressions.lambdaAt(item) !== undefined;
    if (isLambda || impliedMemberAt(expressions, item)) {
      dependents ??= [];
      dependents.push(args.length);
      args.push(withLabelOf(expressions, item, isLambda ? UNREAD_LAMBDA : UNKNOWN));
    } else if (expressions.expectations.isContextual(item)) {
      literals ??= [];
      literals.push(args.length);
      args.push(withLabelOf(expressions, item, UNKNOWN));
    } else {
      args.push(expressions.at(item, frame, site.syntax));
    }
  }
  if (literals) {
    const outline = table.add([op, callee, [...args]]);
    for (const at of literals) {
      const item = items[at] as Span;
      expressions.expectations.expect(item, () => expectedOfLiteral(expressions, outline, at));
      args[at] = expressions.at(item, frame, site.syntax);
    }
  }
  // The call that such arguments consult for their types leaves them out.
  const call = table.add([op, callee, args]);
  if (!dependents) return call;
  const complete = [...args];
  for (const at of dependents) {
    const item = items[at] as Span;
    const expected = table.add([Op.Expected, call, at]);
    const lambda = expressions.lambdaAt(item);
    if (lambda) {
      expressions.expectations.expect(lambda.site, () => expected);
      complete[at] = withLabelOf(expressions, item, expressions.build(lambda, Space.Value));
    } else {
      expressions.expectedObjects.set(impliedMemberAt(expressions, item) as Site, expected);
    }
  }
  return table.add([op, callee, complete]);
}

/** The parameter's type, also where what is called is only a value of a function type. */
function expectedOfLiteral({ table }: Expressions, call: ExpressionId, position: number): ExpressionId {
  const [, callee, args] = table.at(call) as ExpressionOf<typeof Op.Call>;
  if (callee === UNKNOWN) return UNKNOWN;
  const declared = table.add([Op.Expected, call, position]);
  return args[position] === UNKNOWN
    ? table.first([declared, table.add([Op.LambdaParameter, callee, position])])
    : declared;
}

/** The member without an object that an argument starts with. */
function impliedMemberAt({ outline }: Expressions, argument: Span): Site | undefined {
  let site = outline.expressions.get(argument)?.site;
  for (let steps = 0; site && !site.settings.expected; steps++) {
    const { value } = site.parts;
    const leadsOn = site.variant === "labelled" || site.variant === "call" || site.variant === "member";
    site = value && leadsOn && steps < MAX_IMPLIED_STEPS ? outline.expressions.get(value)?.site : undefined;
  }
  return site;
}

function withLabelOf(expressions: Expressions, argument: Span, value: ExpressionId): ExpressionId {
  const site = expressions.outline.expressions.get(argument)?.site;
  return site?.variant === "labelled" ? labelled(expressions, site, value) : value;
}
