// A compilation unit: one file's facts, indexed for look-ups by name.

import { type DecodedExpression, decodeExpression } from "../model/expressions.ts";
import {
  type AliasFact,
  type Expression,
  type ExpressionId,
  type FactList,
  type FileFacts,
  Flag,
  type ReferenceFact,
  type SymbolFact,
} from "../model/facts.ts";
import { type Category, KIND_CATEGORIES } from "../model/graph.ts";
import type { LookupRules, ModulePlace } from "../model/language.ts";
import type { Mark } from "../model/marks.ts";
import type { Value } from "./values.ts";

export interface Declaration extends SymbolFact {
  readonly unit: Unit;
  readonly index: number;
  readonly category: Category;
}

const NONE: readonly never[] = [];
const DECLARATION_WEIGHT = 6;
const UNIT_WEIGHT = 30;

export interface Located {
  readonly target: unknown;
  readonly keys: Int32Array;
  /** The last generation of `Repository` in which these keys were noted. */
  notedIn: number;
}

export class Unit {
  readonly declarations: readonly Declaration[];
  readonly marks: readonly Mark[];
  readonly aliasCount: number;
  readonly unnamedImports: readonly AliasFact[];
  readonly references: FactList<ReferenceFact>;
  /** What each expression has evaluated to while the current file is resolved. */
  readonly values: (Value | undefined)[];
  /** What the module rules have answered for this file, with the keys that they asked. */
  readonly located = new Map<string, Located>();
  /** The last generation of `Repository` in which it was read. */
  consultedIn = -1;
  private readonly expressions: FactList<Expression>;
  private readonly decoded: (DecodedExpression | undefined)[];
  private readonly members: (Map<string, Declaration[]> | undefined)[] = [];
  private readonly aliases: (Map<string, AliasFact[]> | undefined)[] = [];
  private readonly additions = new Map<string, Map<string, Declaration[]>>();
  private readonly namespaces = new Map<string, Declaration[]>();
  private companions: Map<number, Declaration> | undefined;
  private byName: Map<string, Declaration[]> | undefined;

  constructor(
    readonly path: string,
    readonly facts: FileFacts,
    readonly rules: LookupRules,
    /** A prelude's symbols are outside the repository, and no edge ends at them. */
    readonly isPrelude = false,
  ) {
    this.expressions = facts.expressions;
    this.marks = facts.marks ?? NONE;
    this.aliasCount = facts.aliases.length;
    this.unnamedImports = facts.aliases.filter(({ flags }) => flags & Flag.Unnamed);
    this.references = facts.references;
    this.values = new Array(facts.expressions.length).fill(undefined);
    this.decoded = new Array(facts.expressions.length).fill(undefined);
    this.declarations = facts.symbols.map((fact, index) => declarationOf(fact, this, index));
    for (const declaration of this.declarations) this.enter(declaration);
    for (const alias of facts.aliases) append(mapAt(this.aliases, alias.scope), alias.name, alias);
  }

  get file(): Declaration {
    return this.declarations[0] as Declaration;
  }

  get isTest(): boolean {
    return (this.file.flags & Flag.Test) !== 0;
  }

  /** About how much memory it takes, in expressions. */
  get weight(): number {
    return this.decoded.length + DECLARATION_WEIGHT * this.declarations.length + UNIT_WEIGHT;
  }

  declaration(index: number): Declaration {
    return this.declarations[index] as Declaration;
  }

  expression(id: ExpressionId): DecodedExpression {
    this.decoded[id] ??= decodeExpression(this.expressions.at(id) as Expression);
    return this.decoded[id];
  }

  expressionsNaming(name: string): ExpressionId[] {
    return [...this.decoded.keys()].filter((id) => {
      const expression = this.expression(id);
      return "name" in expression && expression.name === name;
    });
  }

  /** Once the file is resolved, others will read few of its expressions. */
  forgetExpressions(): void {
    this.decoded.fill(undefined);
  }

  membersNamed(container: Declaration, name: string): readonly Declaration[] {
    return this.members[container.index]?.get(name) ?? NONE;
  }

  /** Of every part that this file has in a namespace. */
  membersIn(namespace: string, name: string): Declaration[] {
    const members: Declaration[] = [];
    for (const scope of this.scopesIn(namespace)) for (const each of this.membersNamed(scope, name)) members.push(each);
    return members;
  }

  membersOf(container: Declaration): Declaration[] {
    return [...(this.members[container.index]?.values() ?? [])].flat();
  }

  aliasesNamed(scope: Declaration, name: string): readonly AliasFact[] {
    return this.aliases[scope.index]?.get(name) ?? NONE;
  }

  /** The members of this name that the file adds to types of that name; without one, the extensions themselves. */
  additionsTo(ownerName: string, name = ""): readonly Declaration[] {
    return this.additions.get(ownerName)?.get(name) ?? NONE;
  }

  companionIn(type: Declaration): Declaration | undefined {
    return this.companions?.get(type.index);
  }

  scopesIn(namespace: string): readonly Declaration[] {
    return this.namespaces.get(namespace) ?? NONE;
  }

  named(name: string): readonly Declaration[] {
    if (!this.byName) {
      this.byName = new Map();
      for (const declaration of this.declarations) append(this.byName, declaration.name, declaration);
    }
    return this.byName.get(name) ?? NONE;
  }

  private enter(declaration: Declaration): void {
    const { name, namespace, category } = declaration;
    if (namespace !== undefined) append(this.namespaces, namespace, declaration);
    if (declaration.kind === "object" && declaration.flags & Flag.Transparent) {
      this.companions ??= new Map();
      this.companions.set(declaration.parent, declaration);
    }
    const holder = additionHolder(declaration, this.declarations);
    if (holder) {
      const byName = this.additions.get(holder.ownerName as string) ?? new Map<string, Declaration[]>();
      this.additions.set(holder.ownerName as string, byName);
      append(byName, category === "extension" ? "" : name, declaration);
    }
    for (const container of containersOf(declaration, this.declarations)) {
      append(mapAt(this.members, container), name, declaration);
    }
  }
}

export function parentOf(declaration: Declaration): Declaration | undefined {
  return declaration.unit.declarations[declaration.parent];
}

export function placeOf(module: Declaration): ModulePlace {
  const inline: string[] = [];
  for (let scope: Declaration | undefined = module; scope && scope.index > 0; scope = parentOf(scope)) {
    if (scope.category === "module") inline.unshift(scope.name);
  }
  return { path: module.unit.path, inline };
}

/** The symbol whose `owner` says what this one is added to: itself, or the extension around it. */
export function additionHolder<T extends SymbolFact>(symbol: T, symbols: readonly T[]): T | undefined {
  if (symbol.ownerName !== undefined) return symbol.flags & Flag.Local ? undefined : symbol;
  const parent = symbols[symbol.parent];
  return parent?.kind === "extension" && !(symbol.flags & Flag.Local) ? parent : undefined;
}

/** The positions of the symbols in which this one is found by its name. */
export function containersOf(symbol: SymbolFact, symbols: readonly SymbolFact[]): readonly number[] {
  if (symbol.parent < 0 || symbol.flags & Flag.Local) return NONE;
  if (symbol.ownerName !== undefined && !(symbol.flags & Flag.Scoped)) return NONE;
  const containers = [symbol.parent];
  for (let outer = symbols[symbol.parent]; outer && outer.flags & Flag.Transparent; outer = symbols[outer.parent]) {
    containers.push(outer.parent);
  }
  return containers;
}

/** Gives every declaration the same shape, which keeps property reads fast. */
function declarationOf(fact: SymbolFact, unit: Unit, index: number): Declaration {
  const { kind, name, parent, flags, line, value, owner, ownerName, supertypes, typeParameters, namespace, macros } =
    fact;
  const category = KIND_CATEGORIES[kind];
  return {
    kind,
    name,
    parent,
    flags,
    line,
    value,
    owner,
    ownerName,
    supertypes,
    typeParameters,
    namespace,
    macros,
    unit,
    index,
    category,
  };
}

function mapAt<T>(maps: (Map<string, T[]> | undefined)[], index: number): Map<string, T[]> {
  const map = maps[index] ?? new Map<string, T[]>();
  maps[index] = map;
  return map;
}

function append<T>(map: Map<string, T[]>, key: string, item: T): void {
  const list = map.get(key);
  if (list) list.push(item);
  else map.set(key, [item]);
}
