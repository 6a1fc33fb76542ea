// What `this@name` means: a class around it, the receiver of an extension, or that of a lambda.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { match } from "../shared/nodes.ts";

const TYPE = /^(?:user|nullable|parenthesized)_type$/;

export function labelledThis(node: Node): TokenMatch[] {
  const label = node.lastNamedChild as Node;
  const name = label.text;
  if (/^\p{Lu}/u.test(name)) return [match({ "expr.cast": node, type: label })];
  let lambdas = 0;
  for (let around = node.parent; around; around = around.parent) {
    if (around.type === "lambda_literal" && ++lambdas === 1 && calleeOf(around)?.text === name)
      return [match({ "expr.self": node })];
    const declared = around.type === "function_declaration" ? around.childForFieldName("name") : undefined;
    const receiver = declared?.text === name ? declared.previousNamedSibling : undefined;
    if (receiver && TYPE.test(receiver.type)) return [match({ "expr.cast": node, type: receiver })];
  }
  return [];
}

/** `apply` in `cart.apply { … }`. */
function calleeOf(lambda: Node): Node | null | undefined {
  const callee = lambda.parent?.parent?.firstNamedChild;
  return callee?.type === "navigation_expression" ? callee.lastNamedChild : callee;
}
