// The module that a file is, and `let` definitions.

import type { Node } from "web-tree-sitter";
import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { childOfType, match, spanning } from "../shared/nodes.ts";
import { moduleNameOf } from "./modules.ts";

const FUNCTION_BODY = /^(?:fun|function)_expression$/;
const TEST_EXTENSION = /^(?:test|expect_test|bench)/;

export function* unit(file: Node, path: string): Iterable<TokenMatch> {
  // Longer than any definition, so that it encloses even a file's only one.
  const whole = { start: 0, end: file.endIndex + 1 };
  yield match(
    { "definition.module": whole, body: { start: 0, end: 0 } },
    { name: moduleNameOf(path), openEnded: null },
  );
}

/** Each `val`, whose documentation by custom stands below it. */
export function* specifications(signature: Node): Iterable<TokenMatch> {
  const items = signature.namedChildren;
  for (const [at, item] of items.entries()) {
    if (item.type !== "value_specification") continue;
    const next = items[at + 1];
    const source = next?.type === "comment" && next.startPosition.row <= item.endPosition.row + 1 ? next : null;
    const role = childOfType(item, "function_type") ? "definition.function" : "definition.constant";
    const head = item.firstNamedChild;
    yield match({ [role]: item, name: head && nameOf(head), source }, { flags: "Declaration" });
  }
}

export function* values(definition: Node): Iterable<TokenMatch> {
  const { children } = definition;
  const isRecursive = children.some((child) => child.type === "rec");
  const isMonadic = children[0]?.type === "let_operator" || children.some((child) => child.type === "attribute_id");
  const isTest = TEST_EXTENSION.test(childOfType(definition, "attribute_id")?.text ?? "");
  let keyword = children[0] as Node;
  for (const child of children) {
    if (child.type === "and" || child.type === "let_and_operator") keyword = child;
    const pattern = child.type === "let_binding" ? child.childForFieldName("pattern") : null;
    if (!pattern) continue;
    const whole = spanning(keyword, child);
    const body = child.childForFieldName("body");
    const name = nameOf(pattern);
    const order: PatternSettings = isRecursive ? { recursive: null } : { after: null };
    const within = isRecursive ? definition : null;
    if (isTest) {
      const label = pattern.type === "string" ? { name: pattern } : {};
      const settings = { anonymous: null, flags: "Test", name: label.name ? undefined : "test" };
      yield match({ "definition.function": whole, ...label, body }, settings);
    } else if (!name) {
      for (const each of pattern.descendantsOfType("value_name")) {
        yield match({ "definition.constant": whole, name: each }, { after: null });
      }
    } else if (childOfType(child, "parameter") || FUNCTION_BODY.test(body?.type ?? "")) {
      yield match({ "definition.function": whole, name, body, within }, order);
    } else {
      // `let* x = action` gives `x` what the action yields, not the action.
      yield match({ "definition.constant": whole, name, value: isMonadic ? null : body }, order);
    }
  }
}

function nameOf(pattern: Node): Node | TextRange | null {
  if (pattern.type === "parenthesized_operator") return pattern.firstNamedChild;
  return pattern.type === "value_name" ? pattern : null;
}
