// Reads Dart's expressions, which the grammar gives as an operand followed by its suffixes.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { type NodeMatch, rangeOf, rangesOf, spanning, withoutComments } from "../shared/nodes.ts";
import { typeIn, typesIn } from "./types.ts";

const SUFFIXES = new Set(["selector", "unconditional_assignable_selector", "conditional_assignable_selector"]);
const ASSIGNED = /\s{0,80}=(?![=>])/y;
const TYPE_NAME = /^_?[A-Z]/;
const MEMBERWISE = { memberwise: null };
const ENDS = new Set([",", ";", ")", "??", "type_cast", "cascade_section"]);

/** The expression that follows a token. A cascade is left out, since it yields what it starts from. */
export function valueAfter(nodes: readonly Node[], token: string): TextRange | undefined {
  const at = nodes.findIndex(({ type }) => type === token);
  return at < 0 ? undefined : valueFrom(nodes.slice(at + 1));
}

/** The last suffix of a chain reads all of it. */
export function chainOf(suffix: Node, text: string): NodeMatch[] {
  const isCascade = suffix.type === "cascade_section";
  const next = beside(suffix, "nextSibling");
  if (next && (isCascade ? next.type === "cascade_section" : SUFFIXES.has(next.type))) return [];
  const [sections, suffixes]: [Node[], Node[]] = [[], []];
  let head: Node | null = suffix;
  for (; head?.type === "cascade_section"; head = beside(head, "previousSibling")) sections.push(head);
  for (; head && SUFFIXES.has(head.type); head = beside(head, "previousSibling")) suffixes.push(head);
  if (!head) return [];
  const readings: NodeMatch[] = [];
  if (!isCascade) {
    applySuffixes(rangeOf(head), head.startIndex, suffixes.reverse(), text, readings);
    return readings;
  }
  const target = spanning(head, suffixes[0]);
  for (const section of sections) {
    const parts = withoutComments(section.children);
    const end = parts.findIndex(
      (part, at) => at > 1 && !SUFFIXES.has(part.type) && part.type !== "argument_part" && part.type !== "!",
    );
    applySuffixes(target, section.startIndex, parts.slice(1, end < 0 ? undefined : end), text, readings);
  }
  return [...readings, [{ "expr.same": spanning(head, suffix), value: target }]];
}

/** After `super` and on the left of an assignment, a member has no `selector` around it. */
export function bareSuffixOf(suffix: Node, text: string): NodeMatch[] {
  const around = suffix.parent?.type;
  return around === "selector" || around === "cascade_section" ? [] : chainOf(suffix, text);
}

/** The left operand is all that stands before the operator in their parent. */
export function readOperator(operator: Node): NodeMatch[] {
  const { parent, text } = operator;
  const value = spanning(parent?.firstChild ?? undefined, beside(operator, "previousSibling") ?? undefined);
  return [[{ implicit: rangeOf(operator), value }, { calls: text === "!=" ? "==" : text }]];
}

export function newOf(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const { children } = node;
  const type = typeIn(children, readings);
  const name = rangeOf(children.find((child) => child.type === "identifier"));
  const item = argumentsIn(children.at(-1));
  const whole = rangeOf(node);
  if (!name) readings.push([{ key: labelsIn(item), owner: whole }, MEMBERWISE]);
  return [...readings, [name ? { "expr.call": whole, value: type, name, item } : { "expr.new": whole, type, item }]];
}

/** `super(…)`, `this(…)` and their named forms, after a constructor's colon. */
export function initializerOf(node: Node): NodeMatch[] {
  const children = node.namedChildren;
  if (children.at(-1)?.type !== "arguments") return [];
  const name = rangeOf(children.find(({ type }) => type === "identifier"));
  return [[{ "expr.call": rangeOf(node), value: rangeOf(children[0]), name, item: argumentsIn(children.at(-1)) }]];
}

export function readLambda(node: Node): NodeMatch[] {
  return [[{ "expr.lambda": rangeOf(node), value: valueAfter(node.lastChild?.children ?? [], "=>") }]];
}

export function listOf(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const children = withoutComments(node.namedChildren);
  const given = children.find(({ type }) => type === "type_arguments");
  const whole = rangeOf(node);
  if (given) readings.push([{ "expr.generic": whole, item: typesIn(given.children, readings) }, { type: "List" }]);
  else readings.push([{ "expr.literal": whole, item: valueAfter(node.children, "[") }, { type: "List" }]);
  return readings;
}

/** A node that stands for, or hands on, one expression inside it. */
export function wrapperOf(node: Node): NodeMatch[] {
  const { children } = node;
  const whole = rangeOf(node);
  const readings: NodeMatch[] = [];
  const rest = valueFrom(children.slice(1));
  switch (node.type) {
    case "return_statement":
      return rest ? [[{ return: whole, value: rest }]] : [];
    case "await_expression":
      return [[{ "expr.same": whole, value: rest }, { via: "_awaited|" }]];
    case "named_argument":
      return [[{ "expr.labelled": whole, name: rangeOf(children[0]?.firstChild), value: rest }]];
    case "if_null_expression":
      return [
        [
          {
            "expr.either": whole,
            item: [valueFrom(children), valueAfter(children, "??")].flatMap((each) => each ?? []),
          },
        ],
      ];
    case "type_cast_expression":
      readings.push([
        { "expr.cast": whole, value: valueFrom(children), type: typeIn(children.at(-1)?.children ?? [], readings) },
      ]);
      return readings;
    default:
      return rest ? [[{ "expr.same": whole, value: rest }]] : [];
  }
}

function valueFrom(nodes: readonly Node[]): TextRange | undefined {
  const end = nodes.findIndex(({ type }) => ENDS.has(type));
  const parts = withoutComments(end < 0 ? nodes : nodes.slice(0, end));
  return spanning(parts[0], parts.at(-1));
}

function applySuffixes(
  head: TextRange,
  start: number,
  suffixes: readonly Node[],
  text: string,
  readings: NodeMatch[],
): void {
  let value = head;
  for (const suffix of suffixes) {
    const whole = { start, end: suffix.endIndex };
    const part = suffix.type === "selector" ? (suffix.firstChild as Node) : suffix;
    const last = part.lastChild;
    if (part.type === "argument_part") {
      const given = part.childCount > 1 ? part.firstChild : null;
      if (given) {
        const applied = { start, end: given.endIndex };
        readings.push([
          { "expr.generic": applied, value, item: typesIn(given.children, readings) },
          { typeArguments: null },
        ]);
        value = applied;
      }
      const item = argumentsIn(last);
      readings.push([{ "expr.call": whole, value, item }]);
      const key = value === head && TYPE_NAME.test(text.slice(start, start + 2)) ? labelsIn(item) : [];
      if (key.length > 0) readings.push([{ key, owner: whole }, MEMBERWISE]);
    } else if (text[whole.end - 1] === "]") {
      readings.push([{ "expr.same": whole, value }, { via: "_index|[]()" }]);
      ASSIGNED.lastIndex = whole.end;
      readings.push([{ implicit: whole, value }, { calls: ASSIGNED.test(text) ? "[]=" : "[]" }]);
    } else if (last?.type === "identifier") {
      readings.push([{ "expr.member": whole, value, name: rangeOf(last) }]);
    } else {
      readings.push([{ "expr.same": whole, value }]);
    }
    value = whole;
  }
}

/** In `Point(x: 1)` a label names a field if the parameter is `this.x`. */
function labelsIn(args: readonly TextRange[]): TextRange[] {
  return rangesOf(args.flatMap(({ node }) => (node?.type === "named_argument" && node.firstChild?.firstChild) || []));
}

function argumentsIn(list: Node | null | undefined): TextRange[] {
  return rangesOf(withoutComments(list?.namedChildren ?? []));
}

function beside(node: Node, side: "previousSibling" | "nextSibling"): Node | null {
  let sibling = node[side];
  while (sibling?.isExtra) sibling = sibling[side];
  return sibling;
}
