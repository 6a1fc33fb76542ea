// What a whole file says about its tables and locals, which decides what each statement defines.

import type { TextRange } from "../../model/language.ts";
import { childrenOf, fieldOf, type Nested } from "../shared/matches.ts";
import { textOf } from "../shared/text.ts";
import {
  type Assignment,
  argumentsOfGlobalCall,
  assignmentsOf,
  indexOf,
  instancePath,
  nodeTypeOf,
  splitName,
} from "./syntax.ts";

export interface Table {
  /** Whether it has `:` methods or is a metatable. */
  isClass: boolean;
  parent: TextRange | undefined;
  /** What its functions assign to `self`. */
  readonly fields: Assignment[];
}

export class Survey {
  readonly assignments = new Map<Nested, Assignment[]>();
  /** The tables that the file gives functions, by the text that names them. */
  readonly tables = new Map<string, Table>();
  readonly topLocals = new Set<string>();
  readonly topFunctions = new Set<string>();
  /** What each local that holds a module requires, and the instance that each holds. */
  readonly modules = new Map<string, string>();
  private readonly instances = new Map<string, string>();
  private readonly tableOfFunction = new Map<number, Table>();

  constructor(
    all: readonly Nested[],
    private readonly text: string,
  ) {
    for (const nested of all) {
      const { tag, site } = nested;
      if (tag === "function") this.noteFunction(fieldOf(site, "name"), site);
      else if (tag === "assignment" || tag === "declaration") this.noteStatement(nested);
      else if (tag === "call" && !nested.parent) this.noteMetatable(site);
    }
  }

  /** What a call of `require` asks for; nothing for any other expression. */
  specifierOf(call: TextRange | undefined): string | undefined {
    const [argument] = argumentsOfGlobalCall(call, "require", this.text) ?? [];
    if (nodeTypeOf(argument) === "string") return textOf(this.text, fieldOf(argument, "content"));
    return argument && instancePath(argument, this.text, this.instances);
  }

  private noteStatement(nested: Nested): void {
    const { tag, site, parent } = nested;
    const [variables, values] = tag === "declaration" ? [site] : childrenOf(site);
    const assignments = variables ? assignmentsOf(variables, childrenOf(values), site) : [];
    this.assignments.set(nested, assignments);
    for (const assignment of assignments) {
      const { target, value, isLocal, isTop } = assignment;
      const { owner, name } = splitName(target);
      const key = textOf(this.text, name);
      if (isLocal && isTop) this.topLocals.add(key);
      if (isLocal && value) this.noteLocal(key, value);
      if (value && nodeTypeOf(value) === "function_definition") this.noteFunction(target, value);
      else if (textOf(this.text, owner) === "self")
        this.tableOfFunction.get(parent?.site.start ?? -1)?.fields.push(assignment);
      else if (owner && key === "__index") this.table(owner).isClass = true;
    }
  }

  private noteLocal(name: string, value: TextRange): void {
    const specifier = this.specifierOf(value);
    const instance = instancePath(value, this.text, this.instances);
    if (specifier) this.modules.set(name, specifier);
    if (instance) this.instances.set(name, instance);
  }

  private noteFunction(target: TextRange | undefined, definition: TextRange): void {
    if (!target) return;
    const { owner, name } = splitName(target);
    if (!owner) this.topFunctions.add(textOf(this.text, name));
    if (!owner || !name) return;
    const table = this.table(owner);
    table.isClass ||= nodeTypeOf(target) === "method_index_expression";
    this.tableOfFunction.set(definition.start, table);
  }

  private noteMetatable(call: TextRange): void {
    const [table, metatable] = argumentsOfGlobalCall(call, "setmetatable", this.text) ?? [];
    const parent = indexOf(metatable, this.text);
    if (table && parent && nodeTypeOf(table) === "identifier") this.table(table).parent = parent;
  }

  private table(range: TextRange): Table {
    const key = textOf(this.text, range);
    const table = this.tables.get(key) ?? { isClass: false, parent: undefined, fields: [] };
    this.tables.set(key, table);
    return table;
  }
}
