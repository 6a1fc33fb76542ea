// Turns declarations into functions, variables, fields and aliases, which only their declarators tell apart.

import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../../model/graph.ts";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { captureOf } from "../shared/matches.ts";
import { rangeOf } from "../shared/nodes.ts";
import { textOf } from "../shared/text.ts";
import { type Declarator, readDeclarator } from "./declarators.ts";
import { definedByMacro } from "./generated.ts";
import { callsThroughMacros } from "./macro-callees.ts";
import { namedInMacroValue } from "./macro-values.ts";

export interface CDialect {
  /** Whether types have constructors, and arrays a type of their own. */
  readonly hasClasses: boolean;
  /** The kind of a function whose text up to its name marks it as an entry point. */
  entryKind?(header: string): SymbolKind | undefined;
}

const BLOCKS = new Set(["compound_statement", "case_statement", "labeled_statement", "for_statement"]);
const CLASS_NAMES = new Set(["type_identifier", "qualified_identifier", "template_type"]);
const RECORDS = new Set(["struct_specifier", "union_specifier", "enum_specifier", "class_specifier"]);
const PRIMITIVES = new Set(["primitive_type", "sized_type_specifier"]);
const INFERRED = /^(?:auto|__auto_type|decltype|_*typeof_*)\b/;
const POINTER = { via: "&" };
const POINTER_TO_POINTER = { via: "& &" };
const MAX_CALL_NESTING = 16;
const LISTS = new Set(["argument_list", "initializer_list"]);

/** For a dialect's own kinds of declaration. */
export function declaredAs(role: string, site: Node, type: Node | null, outer: Node | null): TokenMatch {
  const { name, signature } = readDeclarator(outer);
  return { captures: { [role]: rangeOf(site), name: rangeOf(name), type: signature ? undefined : rangeOf(type) } };
}

/**
 * Reads what the query captures as `@_declaration`, `@_parameters` (of a lambda), `@_caught`, `@_nested` (a type) and
 * `@_macroValue`. A declaration that is also `@_loose` belongs to the file, though it stands in a class.
 */
export function readDeclarations(matches: readonly TokenMatch[], text: string, dialect: CDialect): TokenMatch[] {
  const reader = new DeclarationReader(text, dialect);
  const loose = new Set(matches.map((match) => captureOf(match, "_loose")?.node?.id));
  for (const match of matches) reader.read(match, loose);
  return reader.matches.concat(callsThroughMacros(text));
}

class DeclarationReader {
  readonly matches: TokenMatch[] = [];
  private isFileWide = false;

  constructor(
    private readonly text: string,
    private readonly dialect: CDialect,
  ) {}

  read(match: TokenMatch, loose: ReadonlySet<number | undefined>): void {
    const node = captureOf(match, "_declaration")?.node;
    const nested = captureOf(match, "_nested")?.node;
    const value = captureOf(match, "_macroValue");
    this.isFileWide = node !== undefined && loose.has(node.id);
    if (node) this.declaration(node);
    else if (value?.node) this.matches.push(...namedInMacroValue(value, value.node.text));
    else if (nested) this.nestedType(nested);
    else if (match.captures._caught) this.parameters(captureOf(match, "_caught")?.node, "binding");
    else this.parameters(captureOf(match, "_parameters")?.node, "parameter");
  }

  private add(captures: TokenMatch["captures"], settings?: TokenMatch["settings"]): void {
    const placement = captures.owner ? { qualifiedOwner: null } : this.isFileWide && { fileWide: null };
    this.matches.push({
      captures,
      settings: placement && !captures.parameter ? { ...settings, ...placement } : settings,
    });
  }

  private declaration(node: Node): void {
    const type = node.childForFieldName("type");
    const body = type && RECORDS.has(type.type) ? type.childForFieldName("body") : null;
    const isUnnamed = body && !type?.childForFieldName("name");
    const outers = node.childrenForFieldName("declarator");
    for (const outer of outers) {
      const declarator = readDeclarator(outer);
      if (!declarator.name) continue;
      // A type that is defined in a declaration is no part of the variable or alias.
      const site = body && !(isUnnamed && node.type !== "type_definition") ? outer : node;
      if (node.type === "type_definition") this.alias(node, site, type, declarator);
      else if (declarator.form === "function" || declarator.name.type === "operator_cast")
        this.callable(node, type, declarator);
      else this.variable(node, site, type, declarator);
    }
    if (!type || !body) return;
    if (node.type === "type_definition") this.add({ wrapper: rangeOf(node), value: rangeOf(type) });
    if (isUnnamed && outers[0]) this.unnamedType(node, type, body, outers[0]);
  }

  /** A type without a name takes that of its typedef, or holds the members of its variable. */
  private unnamedType(node: Node, type: Node, body: Node, first: Node): void {
    const isEnum = type.type === "enum_specifier";
    const captures = { [isEnum ? "definition.enum" : "definition.struct"]: rangeOf(type), body: rangeOf(body) };
    if (node.type === "type_definition" && first.childCount === 0) {
      // It takes the name from the alias, which was added first.
      this.matches.push({
        captures: { ...captures, name: rangeOf(first) },
        settings: isEnum ? { flags: "Transparent" } : undefined,
        precedence: -1,
      });
    } else if (!isEnum) {
      this.add(captures, { name: type.type.replace("_specifier", ""), anonymous: null });
    }
  }

  private nestedType(node: Node): void {
    const { name, scopes } = readDeclarator(node.childForFieldName("name"));
    const role = node.type === "class_specifier" ? "definition.class" : "definition.struct";
    const body = rangeOf(node.childForFieldName("body"));
    if (name) this.add({ [role]: rangeOf(node), ...this.naming(name, scopes), body });
  }

  private alias(node: Node, site: Node, type: Node | null, declarator: Declarator): void {
    const name = rangeOf(declarator.name) as TextRange;
    const tag = type && RECORDS.has(type.type) ? rangeOf(type.childForFieldName("name")) : undefined;
    // A typedef that repeats its tag adds nothing to a type with a body, and stands in for one without.
    if (tag && textOf(this.text, tag) === textOf(this.text, name)) {
      if (site === node) this.add({ "definition.type": rangeOf(node), name }, { flags: "Declaration" });
    } else {
      this.add({ "definition.type": rangeOf(site), name, value: this.typeOf(type, declarator) });
    }
  }

  private callable(node: Node, type: Node | null, declarator: Declarator): void {
    const body = rangeOf(node.childForFieldName("body"));
    const generated = body && definedByMacro(rangeOf(node), body, this.text, declarator.name?.text ?? "");
    const place = node.type === "declaration" ? (node.parent?.type ?? "") : "";
    if (generated) this.matches.push(...generated);
    else if (BLOCKS.has(place)) this.localObject(node, type, declarator);
    else if (place !== "friend_declaration") this.function(node, type, declarator);
  }

  private function(node: Node, type: Node | null, declarator: Declarator): void {
    const name = declarator.name as Node;
    const signature = declarator.signature ?? name.childForFieldName("declarator");
    const trailing = signature?.namedChildren.find((child) => child.type === "trailing_return_type");
    const converted = name.type === "operator_cast" ? name.childForFieldName("type") : null;
    const kind = this.kindOf(node, type, declarator);
    this.add(
      {
        [`definition.${kind}`]: rangeOf(node),
        ...this.naming(converted ?? name, declarator.scopes),
        type: rangeOf(converted ?? trailing?.lastNamedChild) ?? this.namedType(type, declarator),
        body: rangeOf(node.childForFieldName("body")),
      },
      {
        flags: node.type === "function_definition" ? undefined : "Declaration",
        prefix: converted ? "operator " : undefined,
      },
    );
    this.parameters(signature?.childForFieldName("parameters") ?? undefined, "parameter");
  }

  private kindOf(node: Node, type: Node | null, { name, scopes }: Declarator): SymbolKind {
    const entry = this.dialect.entryKind?.(this.text.slice(node.startIndex, name?.startIndex));
    if (entry) return entry;
    if (!type && name?.type === "identifier" && this.dialect.hasClasses) {
      const holder = node.parent?.type === "template_declaration" ? node.parent.parent : node.parent;
      if (scopes.length > 0 || holder?.type === "field_declaration_list") return "constructor";
    }
    return scopes.length > 0 ? "method" : "function";
  }

  /** In a block, `Type name(a, b)` makes an object, though it parses as a prototype. */
  private localObject(node: Node, type: Node | null, { name, signature }: Declarator): void {
    const list = signature?.childForFieldName("parameters");
    const items = list?.namedChildren ?? [];
    const declaresParameters = items.some((item) => item.childForFieldName("type")?.type === "primitive_type");
    if (!this.dialect.hasClasses || !type || items.length === 0 || declaresParameters) return;
    this.add({ binding: rangeOf(node), name: rangeOf(name), type: rangeOf(type) });
    const isDirect = node.childForFieldName("declarator")?.id === signature?.id;
    if (isDirect) this.add({ "expr.new": rangeOf(signature), type: rangeOf(type), items: rangeOf(list) });
    this.callsAmong(items);
  }

  /** The call in `Type name(make(a))` parses as a parameter of a function type. */
  private callsAmong(parameters: readonly Node[], depth = 0): void {
    for (const item of depth < MAX_CALL_NESTING ? parameters : []) {
      const list = item.childForFieldName("declarator")?.childForFieldName("parameters");
      if (!list) continue;
      this.add({ "expr.call": rangeOf(item), value: rangeOf(item.childForFieldName("type")), items: rangeOf(list) });
      this.callsAmong(list.namedChildren, depth + 1);
    }
  }

  private variable(node: Node, site: Node, type: Node | null, declarator: Declarator): void {
    const name = declarator.name as Node;
    const value = declarator.value ?? node.childForFieldName("value") ?? node.childForFieldName("default_value");
    const isList = value !== null && LISTS.has(value.type);
    const isInferred = type !== null && INFERRED.test(this.text.slice(type.startIndex, type.startIndex + 12));
    const role = name.type === "structured_binding_declarator" ? "binding" : "definition.variable";
    this.add({
      [role]: rangeOf(site),
      ...this.naming(name, declarator.scopes),
      type: isInferred ? undefined : this.typeOf(type, declarator),
      value: rangeOf(isList && isInferred ? value.firstNamedChild : value),
    });
    if (value?.type === "initializer_list") this.designators(value, type);
    if (!this.dialect.hasClasses || declarator.form !== "plain" || !type || !CLASS_NAMES.has(type.type)) return;
    const isMade = value ? isList : node.type === "declaration" && node.firstChild?.text !== "extern";
    // The fields that designators name are set without a constructor.
    if (isMade && value?.firstNamedChild?.type !== "initializer_pair") {
      const made = { start: name.startIndex, end: (value ?? name).endIndex };
      this.add({ "expr.new": made, type: rangeOf(type), items: rangeOf(value) });
    }
  }

  /** In `{ .read = my_read }`, also as a row of a table, `read` is a field of the variable's type. */
  private designators(list: Node, type: Node | null, isRow = false): void {
    if (!list.text.includes(".")) return;
    for (const item of list.namedChildren) {
      if (item.type === "initializer_list" && !isRow) this.designators(item, type, true);
      const designator = item.type === "initializer_pair" ? item.firstNamedChild : null;
      const name = designator?.type === "field_designator" ? rangeOf(designator.firstNamedChild) : undefined;
      if (name && type) this.add({ "expr.member": name, name, value: rangeOf(type) }, { path: null });
    }
  }

  private parameters(list: Node | undefined, role: "parameter" | "binding"): void {
    for (const node of list?.children ?? []) {
      const isRest = node.type === "..." || node.type.startsWith("variadic_parameter");
      if (!isRest && !node.type.endsWith("parameter_declaration") && node.type !== "identifier") continue;
      const type = node.childForFieldName("type");
      const outer = node.childForFieldName("declarator");
      if (!outer && type?.text === "void") continue;
      const declarator = readDeclarator(node.type === "identifier" ? node : outer);
      // An array parameter is a pointer, and must equal one in another declaration of the function.
      const written = declarator.signature ? this.typeOf(type, declarator) : this.namedType(type, declarator);
      const value = rangeOf(node.childForFieldName("default_value"));
      const captures = { [role]: rangeOf(node), name: rangeOf(declarator.name), type: written, value };
      this.add(captures, isRest ? { rest: null } : undefined);
    }
  }

  /** A pointer has the type of what it points to. A function type stands at its parameters, an array at its name. */
  private typeOf(type: Node | null, declarator: Declarator): TextRange | undefined {
    const { name, form, signature } = declarator;
    if (signature) {
      const list = signature.childForFieldName("parameters");
      const types = list?.namedChildren.flatMap((each) => rangeOf(each.childForFieldName("type")) ?? []);
      const range = rangeOf(list);
      this.add({ "expr.signature": range, type: rangeOf(type), item: types });
      return range;
    }
    if (form !== "array" || !this.dialect.hasClasses || !name || PRIMITIVES.has(type?.type ?? ""))
      return this.namedType(type, declarator);
    const item = this.pointerTo(rangeOf(type), declarator.levels - 1);
    this.add({ "expr.generic": rangeOf(name), item }, { type: "_Array" });
    return rangeOf(name);
  }

  /** A built-in type is looked up nowhere. Overloads tell a string from a character. */
  private namedType(type: Node | null, { levels }: Declarator): TextRange | undefined {
    const range = rangeOf(type);
    if (!type || !range || !PRIMITIVES.has(type.type)) return this.pointerTo(range, levels);
    const name = textOf(this.text, range);
    if (name !== "void")
      this.add({ "expr.generic": range }, { type: name === "char" && levels === 1 ? "_Text" : name });
    return range;
  }

  /** With classes, a pointer lacks their operators. Its type stands one character longer than the one it points to. */
  private pointerTo(type: TextRange | undefined, levels: number): TextRange | undefined {
    if (!type || levels === 0 || !this.dialect.hasClasses) return type;
    const pointer = { start: type.start, end: type.end + 1 };
    this.add({ "expr.same": pointer, value: type }, levels === 1 ? POINTER : POINTER_TO_POINTER);
    return pointer;
  }

  /** A qualified name is defined where it stands, not read. */
  private naming(name: Node, scopes: readonly Node[]): TokenMatch["captures"] {
    const owner = scopes.at(-1);
    if (!owner) return { name: rangeOf(name) };
    this.matches.push({ captures: { "expr.unknown": rangeOf(name) }, precedence: -1 });
    return { name: rangeOf(name), owner: rangeOf(owner) };
  }
}
