// The forms that a pattern cannot describe: functions of several clauses, types, and functions named by arity.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { match, partsOf, placeholders, spanning } from "../shared/nodes.ts";

const TEST_FUNCTION = /_test_?$/;

/** A function runs from its `-spec` to the clause that ends with a full stop. */
export function* functions(file: Node): Iterable<TokenMatch> {
  const forms = partsOf(file);
  for (let at = 0; at < forms.length; at++) {
    const first = forms[at] as Node;
    const clause = first.type === "fun_decl" ? first.childForFieldName("clause") : null;
    const name = clause?.type === "function_clause" ? clause.childForFieldName("name") : null;
    if (!clause || !name) continue;
    const above = forms[at - 1];
    const hasSpec = above?.type === "spec" && above.childForFieldName("fun")?.text === name.text;
    while (forms[at]?.lastChild?.type === ";" && forms[at + 1]?.type === "fun_decl") at++;
    const whole = spanning(hasSpec ? above : first, forms[at] as Node);
    const parameters = partsOf(clause.childForFieldName("args"));
    const isTest = parameters.length === 0 && TEST_FUNCTION.test(name.text);
    const body = clause.childForFieldName("body");
    yield match({ "definition.function": whole, name, body }, isTest ? { flags: "Test" } : {});
    yield match({ parameter: parameters });
  }
}

export function* types(form: Node): Iterable<TokenMatch> {
  const modules = new Map<number | undefined, Node | null | undefined>();
  for (const node of form.descendantsOfType(["remote", "call"])) {
    if (node.type === "remote") {
      modules.set(node.childForFieldName("fun")?.id, node.childForFieldName("module")?.firstNamedChild);
      continue;
    }
    const name = node.childForFieldName("expr");
    const source = modules.get(node.id);
    const type = source ? { "expr.member": node, source, name } : { "expr.path": node, path: name };
    yield match({ ...type, reference: node }, { isType: null });
  }
}

/** `fun save/2` and `fun store:save/2`. */
export function* fun(node: Node): Iterable<TokenMatch> {
  const name = node.childForFieldName("fun");
  const arity = node.childForFieldName("arity")?.firstNamedChild;
  const source = node.childForFieldName("module")?.firstNamedChild;
  if (name?.type !== "atom" || arity?.type !== "integer" || source?.type === "var") return;
  const settings = source ? { edge: "references", source: null } : { edge: "references" };
  yield match({ "expr.call": node, name, source, item: placeholders(arity) }, settings);
}
