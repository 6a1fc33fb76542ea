// Reads Lua's and Luau's statements from their syntax nodes.

import type { TextRange } from "../../model/language.ts";
import { childrenOf, fieldOf } from "../shared/matches.ts";
import { rangeOf } from "../shared/nodes.ts";
import { textOf } from "../shared/text.ts";

export interface Assignment {
  /** The whole statement, or the target where the statement has several. */
  readonly site: TextRange;
  readonly target: TextRange;
  readonly type: TextRange | undefined;
  readonly value: TextRange | undefined;
  readonly isLocal: boolean;
  readonly isTop: boolean;
}

const MAX_PATH_LENGTH = 300;
const CHILD_STEP = /:(?:WaitForChild|FindFirstChild|GetService)\(\s*["']([^"']*)["'][^()]*\)|\[["']([^"']*)["']\]/g;

/** One for each target of an assignment or a `local` statement. */
export function assignmentsOf(variables: TextRange, values: readonly TextRange[], statement: TextRange): Assignment[] {
  const declaration = statement.node?.parent;
  const isLocal = declaration?.type === "variable_declaration";
  const whole = isLocal ? rangeOf(declaration) : statement;
  const isTop = whole.node?.parent?.type === "chunk";
  const targets = typedNames(variables);
  return targets.map(({ name, type }, at) => {
    const site = targets.length === 1 ? whole : name;
    return { site, target: name, type, value: values[at], isLocal, isTop };
  });
}

/** The names in a list of variables or parameters, each with the type written after it. */
export function typedNames(list: TextRange | undefined): { name: TextRange; type: TextRange | undefined }[] {
  const names: { name: TextRange; type: TextRange | undefined }[] = [];
  let isType = false;
  for (const node of list?.node?.children ?? []) {
    const last = names.at(-1);
    if (node.type === ":" || node.type === ",") isType = node.type === ":";
    else if (!node.isNamed || node.isExtra || node.type === "attribute") continue;
    else if (node.type === "parameter") names.push(...typedNames(rangeOf(node)));
    else if (isType && last) last.type = rangeOf(node);
    else names.push({ name: rangeOf(node), type: undefined });
  }
  return names;
}

export function nodeTypeOf(range: TextRange | undefined): string | undefined {
  return range?.node?.type;
}

/** The table and the name in `a.b.c` or `a.b:c`; a plain name has no table. */
export function splitName(target: TextRange): { owner: TextRange | undefined; name: TextRange | undefined } {
  if (nodeTypeOf(target) === "identifier") return { owner: undefined, name: target };
  const name = fieldOf(target, "field") ?? fieldOf(target, "method");
  const isNamed = nodeTypeOf(target) !== "bracket_index_expression" || nodeTypeOf(name) === "string";
  const table = fieldOf(target, "table");
  const isGlobal = table && table.end - table.start === 2 && table.node?.text === "_G";
  return { owner: isGlobal ? undefined : table, name: isNamed ? name : undefined };
}

/** The arguments of a call of the global function `name`; nothing for any other expression. */
export function argumentsOfGlobalCall(
  call: TextRange | undefined,
  name: string,
  text: string,
): TextRange[] | undefined {
  const callee = nodeTypeOf(call) === "function_call" ? fieldOf(call, "name") : undefined;
  return textOf(text, callee) === name ? childrenOf(fieldOf(call, "arguments")) : undefined;
}

/** What a metatable makes a table inherit from: its `__index`, or itself. */
export function indexOf(metatable: TextRange | undefined, text: string): TextRange | undefined {
  if (nodeTypeOf(metatable) !== "table_constructor") return metatable;
  const field = childrenOf(metatable).find((each) => textOf(text, fieldOf(each, "name")) === "__index");
  const value = fieldOf(field, "value");
  return nodeTypeOf(value) === "function_definition" ? undefined : value;
}

/** The parent that a class library is given: `Base:extend()`, `class("Name", Base)` or a metatable. */
export function parentIn(value: TextRange | undefined, text: string): TextRange | undefined {
  if (nodeTypeOf(value) !== "function_call") return undefined;
  const callee = fieldOf(value, "name") as TextRange;
  const { owner, name } = splitName(callee);
  const last = childrenOf(fieldOf(value, "arguments")).at(-1);
  if (textOf(text, callee) === "setmetatable") return indexOf(last, text);
  if (/^class$/i.test(textOf(text, name)))
    return /^(?:identifier|dot_index)/.test(nodeTypeOf(last) ?? "") ? last : undefined;
  return /^(?:extend|subclass|derive|new)$/.test(textOf(text, name)) ? owner : undefined;
}

/** A place in Roblox's tree of instances, such as `script/Parent/Util`, given the places that locals stand for. */
export function instancePath(range: TextRange, text: string, locals: ReadonlyMap<string, string>): string | undefined {
  if (range.end - range.start > MAX_PATH_LENGTH) return undefined;
  const dotted = textOf(text, range).replace(CHILD_STEP, ".$1$2");
  if (!/^[\w. -]+$/.test(dotted)) return undefined;
  const [head = "", ...steps] = dotted.split(".");
  const root = head === "script" || head === "game" ? `:${head}` : locals.get(head);
  return root && root.length < MAX_PATH_LENGTH ? [root, ...steps].join("/") : undefined;
}
