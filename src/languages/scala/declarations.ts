// Reads Scala's packages, imports and parameter lists, whose parts the grammar leaves side by side.

import type { Node } from "web-tree-sitter";
import { type NodeMatch, rangeOf, spanning, withoutComments } from "../shared/nodes.ts";

/** Package clauses in a row name one package, and open each of those before the last. */
export function* packagesOf(file: Node): Iterable<NodeMatch> {
  const clauses = file.namedChildren.filter(
    (each) => each.type === "package_clause" && !each.childForFieldName("body"),
  );
  const names = clauses.flatMap((clause) => clause.childForFieldName("name") ?? []);
  const [first] = names;
  if (!first) return;
  const whole = spanning(first, names.at(-1));
  yield [{ namespace: whole, name: whole }];
  for (const name of names.slice(0, -1)) {
    yield [
      { import: rangeOf(name), path: spanning(first, name) },
      { source: "", glob: null },
    ];
  }
}

export function* importsOf(declaration: Node): Iterable<NodeMatch> {
  let names: Node[] = [];
  for (const child of [...withoutComments(declaration.children).slice(1), undefined]) {
    const path = (): ReturnType<typeof rangeOf> => spanning(names[0], names.at(-1));
    if (child?.type === "identifier" || child?.type === "operator_identifier") names.push(child);
    else if (child?.type !== ".") {
      const selectors = child?.type === "namespace_selectors" ? withoutComments(child.namedChildren) : [child];
      for (const selector of names.length > 0 ? selectors : []) {
        const name = selector?.childForFieldName("name") ?? selector;
        const alias = selector?.childForFieldName("alias");
        if (!selector?.isNamed) yield [{ import: path(), path: path() }];
        else if (selector.type === "namespace_wildcard")
          yield [{ import: rangeOf(selector), path: path() }, { glob: null }];
        else if (alias?.type !== "wildcard")
          yield [{ import: rangeOf(selector), path: path(), name: rangeOf(name), alias: rangeOf(alias) }];
      }
      names = [];
    }
  }
}

/** A class's parameter lists are its constructor, and each parameter is visible in its methods. */
export function* constructorOf(type: Node): Iterable<NodeMatch> {
  const lists = type.childrenForFieldName("class_parameters");
  if (lists.length === 0) return;
  yield [{ "definition.constructor": spanning(lists[0], lists.at(-1)) }, { name: "this" }];
  for (const [{ parameter, name, type: declared }, settings] of parametersIn(lists)) {
    yield [{ parameter, name, type: declared }, settings];
    yield [
      { "definition.property": parameter, name, type: declared },
      { hoist: null, flags: "Promoted" },
    ];
  }
}

export function* functionOf(node: Node): Iterable<NodeMatch> {
  const captures = partsOf(node);
  if (node.childForFieldName("name")?.text === "this") {
    yield [{ "definition.constructor": rangeOf(node), name: captures.name, body: captures.body }];
  } else {
    yield [{ "definition.function": rangeOf(node), ...captures }, captures.body ? {} : { flags: "Abstract" }];
  }
  yield* parametersIn(node.childrenForFieldName("parameters").filter(({ type }) => type === "parameters"));
}

/** Each method of an extension is added to the type of its parameter, and has that parameter as a variable. */
export function* readExtensionMethods(node: Node): Iterable<NodeMatch> {
  const receiver = node.childForFieldName("parameters")?.firstNamedChild;
  const [name, owner] = [rangeOf(receiver?.childForFieldName("name")), rangeOf(receiver?.childForFieldName("type"))];
  for (const method of node.namedChildren.filter(({ type }) => type === "function_definition")) {
    yield [{ "definition.function": rangeOf(method), ...partsOf(method), owner }, { flags: "Scoped" }];
    yield [{ binding: rangeOf(method), name, type: owner }, { shares: null }];
  }
}

function partsOf(node: Node): NodeMatch[0] {
  const [name, type, body] = ["name", "return_type", "body"].map((field) => rangeOf(node.childForFieldName(field)));
  return { name, type, body, value: type ? undefined : body };
}

/** The lists after the first may be left to the compiler, or be applied in a call of their own. */
function* parametersIn(lists: readonly Node[]): Iterable<NodeMatch> {
  for (const [at, list] of lists.entries()) {
    const isImplicit = at > 0 || ["implicit", "using"].includes(list.child(1)?.type ?? "");
    for (const parameter of list.namedChildren) {
      if (!parameter.type.endsWith("parameter")) continue;
      const type = parameter.childForFieldName("type");
      const isOptional = isImplicit || parameter.childForFieldName("default_value") !== null;
      yield [
        { parameter: rangeOf(parameter), name: rangeOf(parameter.childForFieldName("name")), type: rangeOf(type) },
        {
          labelled: null,
          optional: isOptional ? null : undefined,
          rest: type?.type === "repeated_parameter_type" ? "Seq" : undefined,
        },
      ];
    }
  }
}
