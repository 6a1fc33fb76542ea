// `alias`, `import`, `require` and `use`, and functions named by their arity.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { match, partsOf, placeholders } from "../shared/nodes.ts";
import { argumentNodes, calledName, keysOf, optionOf } from "./syntax.ts";

export function* directive(call: Node): Iterable<TokenMatch> {
  const form = calledName(call);
  const [path] = argumentNodes(call);
  if (!path || !(path.type === "alias" || path.type === "dot" || path.text === "__MODULE__")) return;
  yield match({ "expr.unknown": call });
  const several = path.type === "dot" ? path.lastNamedChild : null;
  const alias = optionOf(call, "as");
  const only = optionOf(call, "only");
  const plain = form === "import" ? { glob: null } : form === "alias" || alias ? {} : { bindsNothing: null };
  if (several?.type === "tuple") {
    yield match({ group: call, path: path.firstNamedChild });
    for (const each of partsOf(several)) yield match({ import: each, path: each }, plain);
  } else if (form === "import" && only?.type === "list") {
    yield match({ group: call, path });
    // One name may be listed with several arities.
    const keys = new Map(keysOf(only).map((key) => [key.item.firstNamedChild?.text, key]));
    for (const { item, name } of keys.values()) yield match({ import: item, name });
  } else {
    const item = keysOf(optionOf(call, "except")).map(({ name }) => name);
    yield match({ import: call, path, alias: form === "use" ? undefined : alias, item }, plain);
  }
}

/** `&save/2` and `&Store.save/2`. */
export function* capture(division: Node): Iterable<TokenMatch> {
  const [callee, arity] = partsOf(division);
  if (!callee || !arity || argumentNodes(callee).length > 0) return;
  const isRemote = callee.type === "call";
  if (!isRemote && callee.type !== "identifier") return;
  yield match({ "expr.call": division, value: callee, item: placeholders(arity) }, { edge: "references" });
  const [value, name] = isRemote ? partsOf(callee.firstNamedChild) : [];
  if (value?.type === "alias") yield match({ "expr.member": callee, value, name }, { path: null });
  else if (isRemote) yield match({ "expr.unknown": callee });
}
