// The places in one file's facts that use certain names, whatever resolution made of them.

import { type DecodedExpression, decodeExpression } from "../../model/expressions.ts";
import { type Expression, type FactList, Op, type ReferenceFact } from "../../model/facts.ts";
import type { EdgeKind } from "../../model/graph.ts";
import { mentionIn } from "../../model/mentions.ts";
import type { StoredFacts } from "../../model/name-reader.ts";

export interface NamedSite {
  readonly kind: EdgeKind;
  readonly name: string;
  readonly form: "bare" | "imported" | "member";
  /** `io` in `std.io.read`. A member of a local or of a call's result has none. */
  readonly qualifier?: string;
  readonly source: number;
  readonly line: number;
}

export function sitesNaming(facts: StoredFacts, names: ReadonlySet<string>): NamedSite[] {
  const { expressions, references, aliases } = facts;
  const imported = new Set(aliases.map((alias) => alias.name));
  const expressionAt = (id: number): DecodedExpression => decodeExpression(expressions.at(id) as Expression);
  const sites: NamedSite[] = [];
  for (let at = 0; at < references.length; at++) {
    const reference = references.at(at) as ReferenceFact;
    const head = mentionIn(reference[1], expressionAt);
    if (head === undefined || !names.has(head.name)) continue;
    const [kind, , position, line] = reference;
    const name = head.name;
    const form = head.op !== Op.Name ? "member" : imported.has(name) ? "imported" : "bare";
    const qualifier = head.op === Op.Member ? lastNameOf(expressions, head.object) : undefined;
    sites.push({ kind, name, form, qualifier, line, source: facts.idAt(position) });
  }
  return sites;
}

/** Undefined unless the expression is a name with nothing but members after it. */
function lastNameOf(expressions: FactList<Expression>, id: number): string | undefined {
  const expression = decodeExpression(expressions.at(id) as Expression);
  if (expression.op === Op.Apply) return lastNameOf(expressions, expression.base);
  if (expression.op === Op.Member) return lastNameOf(expressions, expression.object) && expression.name;
  return expression.op === Op.Name || expression.op === Op.Within ? expression.name : undefined;
}
