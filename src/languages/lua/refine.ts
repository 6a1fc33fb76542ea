// Lua has only tables and functions. This tells which of them are a file's modules, classes and methods.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import type { DocType } from "../shared/doc-types.ts";
import { childrenOf, fieldOf, type Nested, nest } from "../shared/matches.ts";
import { rangeOf } from "../shared/nodes.ts";
import { textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { type Annotation, annotationAt, annotationsAbove, fieldsBelow } from "./annotations.ts";
import { describeLoop, readLuaCall } from "./calls.ts";
import { describeLuau } from "./luau.ts";
import { Survey } from "./survey.ts";
import { type Assignment, nodeTypeOf, parentIn, splitName, typedNames } from "./syntax.ts";

const CONTAINERS = wordSet("function lambda");
const PRIVATE = { flags: "Private" };
/** Assigning to a member of one of these changes a setting, and defines nothing. */
const HOST_TABLE = /^(?:vim|package|io|os|ngx)\./;
const ALIAS = /^(?:identifier|dot_index_expression)$/;

interface ClassNote extends Annotation {
  readonly name: TextRange;
  readonly fields: readonly Annotation[];
}

export function refine(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch> {
  const all = nest(matches, CONTAINERS);
  const refiner = new Refiner(text, new Survey(all, text));
  for (const nested of all) refiner.read(nested);
  return refiner.finish();
}

class Refiner {
  private readonly matches: TokenMatch[] = [];
  /** Class annotations that no statement has taken, by where that statement would start. */
  private readonly notes = new Map<number, ClassNote>();
  /** Where the statement or field starts that names the function at a position. */
  private readonly namedAt = new Map<number, number>();
  /** The starts of the table constructors that are a type's body. */
  private readonly bodies = new Set<number>();
  private afterLastNote = -1;

  constructor(
    private readonly text: string,
    private readonly survey: Survey,
  ) {}

  read(nested: Nested): void {
    const { tag, site } = nested;
    const assignments = this.survey.assignments.get(nested);
    if (assignments) for (const assignment of assignments) this.assignment(assignment);
    else if (tag === "function") this.declaration(site);
    else if (tag === "lambda") this.lambda(site);
    else if (tag === "table") this.table(site);
    else if (tag === "annotation") this.annotation(site);
    else if (tag === "call") this.matches.push(...readLuaCall(nested, this.text, this.survey));
    else if (tag === "loop") for (const match of describeLoop(site, this.text)) this.matches.push(match);
    else for (const match of describeLuau(nested, this.text, this.survey)) this.matches.push(match);
  }

  finish(): TokenMatch[] {
    for (const note of this.notes.values()) {
      const site = { start: note.start, end: note.fields.at(-1)?.end ?? note.end };
      const value = this.record(note.start, note.fields, []);
      this.add({ "definition.class": site, name: note.name, type: this.use(note.type), value });
    }
    return this.matches;
  }

  private declaration(site: TextRange): void {
    const target = fieldOf(site, "name") as TextRange;
    const { owner, name } = splitName(target);
    const isLocal = this.text.startsWith("local", site.start) || this.survey.topLocals.has(textOf(this.text, target));
    const role = nodeTypeOf(target) === "method_index_expression" ? "definition.method" : "definition.function";
    const { type, settings } = this.signature(site, site.start);
    const body = fieldOf(site, "parameters");
    this.add(
      { [role]: site, name, owner, type, body: body && { start: body.end - 1, end: site.end } },
      owner ? {} : { ...settings, ...(isLocal ? PRIVATE : {}) },
    );
    if (owner) this.add({ "expr.unknown": target });
  }

  private lambda(site: TextRange): void {
    const { type, settings } = this.signature(site, this.namedAt.get(site.start) ?? site.start);
    this.add({ "expr.lambda": site, type }, settings);
  }

  /** Declares a function's parameters, and gives the type of its result. */
  private signature(site: TextRange, statement: number): { type: TextRange | undefined; settings: PatternSettings } {
    const annotations = annotationsAbove(this.text, statement);
    const noted = new Map(annotations.map((each) => [`${each.tag} ${textOf(this.text, each.name)}`, each.type]));
    const parameters = fieldOf(site, "parameters");
    let settings: PatternSettings = {};
    for (const { name, type } of typedNames(parameters)) {
      const word = textOf(this.text, name);
      const own = word === "self" ? { receiver: null } : word === "..." ? { rest: null } : {};
      if (word === "self") settings = { rebinds: null };
      this.add({ parameter: name, name, type: type ?? this.use(noted.get(`param ${word}`)) }, own);
    }
    const colon = parameters?.node?.nextSibling;
    const written = colon?.type === ":" ? colon.nextNamedSibling : undefined;
    const type = written ? rangeOf(written) : this.use(annotations.find(({ tag }) => tag === "return")?.type);
    return { type, settings };
  }

  private assignment(assignment: Assignment): void {
    const { site, target, value, isLocal, isTop } = assignment;
    const { owner, name } = splitName(target);
    const key = textOf(this.text, target);
    const settings = this.survey.topLocals.has(key) ? PRIVATE : {};
    const isAlone = site !== target;
    if (!name || textOf(this.text, name) === "__index") return;
    if (value && isAlone && nodeTypeOf(value) === "function_definition") {
      this.namedAt.set(value.start, site.start);
      this.add({ "definition.function": site, name, owner, value, body: value }, settings);
    } else if (isTop && isAlone && this.isType(key, assignment)) {
      this.type(assignment, settings);
    } else if (!isTop || (isLocal && this.isImport(value))) {
      const kind = isLocal ? (value ? {} : { unset: null }) : { assigns: null };
      if (!owner) this.add({ binding: site, name, type: this.typeOf(assignment), value }, kind);
      else if (value) this.add({ reference: value });
      return;
    } else if (HOST_TABLE.test(key)) {
      return;
    } else if (value || !this.survey.topFunctions.has(key)) {
      this.add({ "definition.variable": site, name, owner, type: this.typeOf(assignment), value }, settings);
    }
    if (owner) this.add({ "expr.unknown": target });
  }

  private isType(key: string, { site, value }: Assignment): boolean {
    return (
      !this.isImport(value) && (this.notes.has(site.start) || (this.survey.tables.has(key) && value !== undefined))
    );
  }

  /** Whether the value only renames something that is defined elsewhere. */
  private isImport(value: TextRange | undefined): boolean {
    return ALIAS.test(nodeTypeOf(value) ?? "") || this.survey.specifierOf(value) !== undefined;
  }

  private type({ site, target, value }: Assignment, settings: PatternSettings): void {
    const { owner, name } = splitName(target);
    const table = this.survey.tables.get(textOf(this.text, target));
    const note = this.notes.get(site.start);
    this.notes.delete(site.start);
    const parent = table?.parent ?? parentIn(value, this.text) ?? this.use(note?.type);
    const literal = nodeTypeOf(value) === "function_call" ? childrenOf(fieldOf(value, "arguments"))[0] : value;
    if (literal && nodeTypeOf(literal) === "table_constructor" && !owner) this.bodies.add(literal.start);
    const hasOwnName = note && textOf(this.text, note.name) !== textOf(this.text, name);
    // An annotated name is known to every file.
    if (hasOwnName) this.add({ "definition.type": note, name: note.name, value: target });
    const fields = this.record(site.start, note?.fields ?? [], table?.fields ?? []);
    this.add(
      { "definition.object": site, name, owner, type: parent, value: fields ?? (owner && literal), body: value },
      { ...(note && !hasOwnName ? {} : settings), shownAs: table?.isClass || parent ? "class" : "module" },
    );
  }

  private table(site: TextRange): void {
    const isBody = this.bodies.has(site.start);
    const fields = childrenOf(site);
    const item: TextRange[] = [];
    for (const field of fields) {
      const name = fieldOf(field, "name");
      const value = fieldOf(field, "value");
      const kind = nodeTypeOf(value);
      const isNamed = name && (name.start === field.start || nodeTypeOf(name) === "string");
      if (value && isNamed && kind === "function_definition") {
        this.namedAt.set(value.start, field.start);
        this.add({ "definition.function": field, name, value, body: value });
      } else if (isNamed && isBody)
        this.add({ [ALIAS.test(kind ?? "") ? "definition.constant" : "definition.field"]: field, name, value });
      else if (isNamed) this.add({ "expr.entry": field, name, value });
      else if (kind === "identifier") this.add({ reference: value });
      if (isNamed) item.push(field);
    }
    // An empty table is filled later, with anything.
    if (!isBody && item.length > 0) this.add({ "expr.record": site, item });
  }

  private annotation(comment: TextRange): void {
    const note = annotationAt(this.text, comment.start);
    if (!note?.name) return;
    const { fields, next } = fieldsBelow(this.text, comment.start);
    // Starting inside its line keeps another type's annotation from counting as the comment above this one.
    const site = { start: note.start + (this.afterLastNote === note.start ? 1 : 0), end: note.end };
    this.afterLastNote = next;
    if (note.tag === "alias") this.add({ "definition.type": site, name: note.name, value: this.use(note.type) });
    else this.notes.set(next, { ...note, ...site, name: note.name, fields });
  }

  /** The fields of a class as one value. Having no text of its own, it takes an empty range just after `position`. */
  private record(
    position: number,
    noted: readonly Annotation[],
    assigned: readonly Assignment[],
  ): TextRange | undefined {
    const item: TextRange[] = [];
    for (const { target, value } of assigned) {
      const { name } = splitName(target);
      const entry = { start: target.start + 1, end: target.end };
      if (!name || !value || nodeTypeOf(value) === "nil") continue;
      this.add({ "expr.entry": entry, name, value });
      item.push(entry);
    }
    for (const { name, type } of noted) {
      if (!name || !type || this.text.startsWith("fun(", type.start)) continue;
      this.add({ "expr.entry": name, name, type: this.use(type) });
      item.push(name);
    }
    const range = { start: position + 1, end: position + 1 };
    if (item.length > 0) this.add({ "expr.record": range, item });
    return item.length > 0 ? range : undefined;
  }

  private typeOf({ site, type }: Assignment): TextRange | undefined {
    return type ?? this.use(annotationsAbove(this.text, site.start).find(({ tag }) => tag === "type")?.type);
  }

  private use(type: DocType | undefined): TextRange | undefined {
    this.matches.push(...(type?.matches ?? []));
    return type && { start: type.start, end: type.end };
  }

  private add(captures: TokenMatch["captures"], settings?: PatternSettings): void {
    this.matches.push({ captures, settings });
  }
}
