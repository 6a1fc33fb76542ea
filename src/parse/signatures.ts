// The expression for a function: its parameters and its result.

import { type ExpressionId, Flag, Op, UNKNOWN } from "../model/facts.ts";
import type { Expressions } from "./expressions.ts";
import type { Frame, SiteInFrame } from "./frames.ts";
import type { Site } from "./site.ts";

/** The signature of a function, lambda or function type. */
export function buildSignature(expressions: Expressions, frame: Frame, site: Site): ExpressionId {
  const parameters: ExpressionId[] = [];
  let required = 0;
  let variadic = 0;
  for (const { site: parameter } of countedParameters(frame)) {
    // `const Card: FC<Props> = (props) => …` is a function whose annotation types its parameters.
    const type =
      !parameter.parts.type && frame.defines && frame.expected
        ? expressions.table.add([Op.LambdaParameter, frame.expected(), parameters.length])
        : expressions.typed(parameter.parts.type, frame, site.syntax);
    parameters.push(parameter.settings.labelled ? labelled(expressions, parameter, type) : type);
    if (parameter.settings.rest !== undefined) variadic ||= parameters.length;
    else if (!parameter.settings.optional && !parameter.parts.value) required++;
  }
  if (site.role === "expr") {
    for (const item of expressions.index.itemsOf(site))
      required = parameters.push(expressions.typed(item, frame, site.syntax));
  }
  const receiver = site.role === "expr" ? expressions.typed(site.parts.owner, frame, site.syntax) : UNKNOWN;
  return expressions.table.add([
    Op.Function,
    resultOf(expressions, frame, site),
    parameters,
    required,
    variadic,
    receiver,
  ]);
}

export function labelled(
  expressions: Expressions,
  { parts, syntax, role, settings }: Site,
  value: ExpressionId,
): ExpressionId {
  const span = parts.alias ?? parts.name;
  const label = span && expressions.source.keyAt(span, syntax);
  const isRequired = role === "parameter" && !settings.optional && settings.rest === undefined && !parts.value;
  return label && label !== "_" ? expressions.table.add([Op.Labelled, label, value, isRequired ? 1 : 0]) : value;
}

/** A function's parameters without its receiver. */
export function countedParameters(frame: Frame): readonly SiteInFrame[] {
  const parameters = frame.parameters ?? [];
  return parameters.length > 0 && isReceiver(parameters[0] as SiteInFrame, frame) ? parameters.slice(1) : parameters;
}

export function isReceiver(parameter: SiteInFrame, frame: Frame): boolean {
  if (parameter.site.settings.receiver) return true;
  const isMethod = frame.defines && frame.parent?.scope.kind === "type" && !(frame.symbol.flags & Flag.Static);
  return isMethod && parameter.site.syntax.receiverIsFirstParameter === true && frame.parameters?.[0] === parameter;
}

function resultOf(expressions: Expressions, frame: Frame, site: Site): ExpressionId {
  const { value } = site.parts;
  const type = site.parts.type ?? frame.returns?.find((placed) => placed.site.parts.type)?.site.parts.type;
  const results = (frame.returns ?? []).map((placed) =>
    expressions.at(placed.site.parts.value ?? placed.site.span, placed.frame, site.syntax),
  );
  if (value) results.push(expressions.at(value, frame, site.syntax));
  if (type) return expressions.typed(type, frame, site.syntax);
  return results.length > 0 ? expressions.table.either(results) : UNKNOWN;
}
