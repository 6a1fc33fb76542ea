// Names each block by its address, such as `var.region` or `aws_instance.web`, and reads the addresses in expressions.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf, spanning } from "../shared/nodes.ts";
import { wordSet } from "../shared/words.ts";

/** The kind of each block, and what its address starts with. */
const BLOCKS = new Map([
  ["resource", ["resource", ""]],
  ["data", ["resource", "data."]],
  ["ephemeral", ["resource", "ephemeral."]],
  ["module", ["resource", "module."]],
  ["provider", ["resource", "provider."]],
  ["check", ["resource", "check."]],
  ["variable", ["variable", "var."]],
  ["output", ["property", "output."]],
]);
const META_ARGUMENTS = wordSet("source version count for_each providers depends_on");
const BUILT_IN = wordSet("each count self path terraform");
/** The module of the file's own folder. */
const OWN_MODULE = "./";

export function* block(node: Node): Iterable<TokenMatch> {
  const parts = partsOf(node);
  const [type, ...labels] = parts.filter((part) => part.type === "identifier" || part.type === "string_lit");
  const attributes = partsOf(childOfType(node, "body")).filter((part) => part.type === "attribute");
  if (type?.text === "locals") {
    for (const each of attributes) {
      yield match({ "definition.constant": each, name: each.firstNamedChild }, { prefix: "local." });
    }
  }
  const [kind, prefix] = BLOCKS.get(type?.text ?? "") ?? [];
  if (!kind || labels.length === 0) return;
  const name = prefix + labels.map((label) => label.text.replaceAll('"', "")).join(".");
  const body = childOfType(node, "block_start");
  const source = type?.text === "module" ? localSource(attributes) : undefined;
  yield match({ [`definition.${kind}`]: node, name: labels[0], body, value: source }, { name });
  if (!source) return;
  yield match({ "expr.module": source, source });
  for (const { firstNamedChild: key } of attributes) {
    if (!key || META_ARGUMENTS.has(key.text)) continue;
    yield match({ "expr.member": key, source, name: key }, { name: `var.${key.text}` });
  }
}

function localSource(attributes: readonly Node[]): Node | undefined {
  const value = attributes.find((each) => each.firstNamedChild?.text === "source")?.lastNamedChild;
  return value && /^"\.\.?(?:\/[^"$]*)?"$/.test(value.text) ? value : undefined;
}

/** The steps of an address are siblings in the tree, and each starts where the one before it ends. */
export function* addresses(file: Node): Iterable<TokenMatch> {
  const steps = new Map(file.descendantsOfType(["get_attr", "index", "splat"]).map((step) => [step.startIndex, step]));
  const after = (node: Node | undefined): Node | undefined => node && steps.get(node.endIndex);
  for (const head of file.descendantsOfType("variable_expr")) {
    const first = head.text;
    const second = after(head);
    const last = first === "data" || first === "ephemeral" ? after(second) : second;
    if (BUILT_IN.has(first) || last?.type !== "get_attr") continue;
    const value = spanning(head, last);
    // The name is given as a setting, since the text of a string that is assigned to a secret is withheld.
    const name = first + (last === second ? "" : second?.text) + last.text;
    yield match({ "expr.member": value, name: head }, { name, source: OWN_MODULE });
    if (first !== "module") continue;
    const next = after(last)?.type === "index" ? after(after(last)) : after(last);
    const output = next?.type === "splat" ? next.descendantsOfType("get_attr")[0] : next;
    if (output?.type !== "get_attr") continue;
    yield match({ "expr.member": spanning(head, output), value, name: output }, { name: `output${output.text}` });
  }
}

/** A line of a variables file gives a value to a variable of the module in its folder. */
export function* assignment(node: Node): Iterable<TokenMatch> {
  const name = node.firstNamedChild;
  if (!name) return;
  yield match({ "definition.key": node, name });
  yield match({ "expr.member": name, name }, { name: `var.${name.text}`, source: OWN_MODULE });
}
