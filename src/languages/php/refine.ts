// Gives declarations the types that only their docblocks, or the assignments to them, state.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import type { DocType } from "../shared/doc-types.ts";
import { amended, captureOf, capturesOf, type Nested, nest } from "../shared/matches.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { callableArgument, quotedMethods } from "./callables.ts";
import { type Docblock, type DocTag, docblockAt, docblockBefore } from "./docblock.ts";

const CONTAINERS = wordSet("type function");
/** A docblock can say more than these native types do. */
const VAGUE = /^\??\\?(?:array|iterable|mixed|object|callable|Closure|string)\b/;
const EXACT = /[<[(]|\$this|static/;
const INCLUDE = /^\w+[\s(]*(?:(__DIR__|dirname\(__FILE__\))|(dirname\(__DIR__\)))?[\s.]*(['"][^'"$]+['"])[\s)]*$/d;
const MAX_INCLUDE_LENGTH = 300;
const MAX_CLOSURE_DEPTH = 20;

export function refine(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch> {
  const refiner = new Refiner(text);
  refiner.refine(nest(matches, CONTAINERS));
  return refiner.matches;
}

class Refiner {
  readonly matches: TokenMatch[] = [];
  private readonly docblocks = new Map<number, Docblock | undefined>();
  /** The starts of the docblocks that belong to a declaration. */
  private readonly attached = new Set<number>();
  /** What each type's methods assign to `$this->name`. */
  private readonly assignments = new Map<string, TextRange[]>();
  private readonly fields = new Set<string>();
  /** The variables that each function assigns. */
  private readonly variables = new Set<string>();

  constructor(private readonly text: string) {}

  refine(all: readonly Nested[]): void {
    for (const each of all) {
      if (each.tag === "field" || each.match.captures["definition.field"]) this.fields.add(this.memberKey(each));
      if (each.tag === "variable") this.variables.add(this.variableKey(each));
      if (each.tag !== "assignment") continue;
      const key = this.memberKey(each);
      if (!this.assignments.get(key)?.push(each.site)) this.assignments.set(key, [each.site]);
    }
    this.namespaces(all.filter(({ tag }) => tag === "namespace"));
    for (const each of all) this.dispatch(each);
    for (const { tag, site } of all) if (tag === "note" && !this.attached.has(site.start)) this.note(site);
  }

  private dispatch(nested: Nested): void {
    const { match, tag, site } = nested;
    if (tag === "type") this.type(nested);
    else if (tag === "supertype") this.supertype(nested);
    else if (tag === "function") this.function(nested);
    else if (tag === "parameter") this.parameter(nested);
    else if (tag === "field") this.field(nested);
    else if (tag === "variable") this.variable(nested);
    else if (tag === "guard") this.guard(nested);
    else if (tag === "choice") this.choice(nested);
    else if (tag === "include") this.include(match, site);
    else if (tag === "callables") for (const each of quotedMethods(site, this.text)) this.matches.push(each);
    else if (tag === "arguments")
      this.matches.push(...callableArgument(textOf(this.text, captureOf(match, "name")), site, this.text));
  }

  /** A file's only namespace is its package. Several are symbols, each lasting to the next. */
  private namespaces(statements: readonly Nested[]): void {
    for (const [at, { match, site }] of statements.entries()) {
      const extent = { start: site.start, end: statements[at + 1]?.site.start ?? this.text.length };
      const captures = statements.length === 1 ? { namespace: site } : { "definition.module": extent };
      this.matches.push(amended(match, captures, { flags: "Open" }));
    }
  }

  private type(nested: Nested): void {
    const { match, site } = nested;
    this.matches.push(match);
    const docblock = this.docblockOf(site);
    const home = captureOf(match, "name");
    if (!docblock || !home) return;
    this.declareTemplates(site, home);
    for (const { name, type, isStatic } of docblock.methods) {
      this.matches.push({
        captures: { "definition.method": name, name, owner: home, type: type && this.use(type) },
        settings: { flags: isStatic ? "Declaration Static" : "Declaration" },
      });
    }
    for (const { name, type, variable } of docblock.tags) {
      if (!name.startsWith("property") || !variable) continue;
      const bare = { start: variable.start + 1, end: variable.end };
      const key = `${site.start} ${textOf(this.text, bare)}`;
      if (this.fields.has(key)) continue;
      this.fields.add(key);
      this.matches.push({
        captures: { "definition.property": variable, name: bare, owner: home, type: this.use(type) },
      });
    }
  }

  /** `@extends Base<Item>` gives the type arguments of `extends Base`. */
  private supertype({ match, site, parent }: Nested): void {
    const docblock = this.docblockOf(captureOf(match, "_use") ?? parent?.site ?? site);
    const lastName = (range: TextRange | undefined): string | undefined => textOf(this.text, range).split("\\").at(-1);
    for (const { name, type } of docblock?.tags ?? []) {
      const generic = type.matches.at(-1);
      const head = generic?.captures["expr.generic"] && captureOf(generic, "type");
      if (!head || !/^(?:extends|implements|use)$/.test(name) || lastName(head) !== lastName(site)) continue;
      // The applied type needs a range of its own, which the space before the name gives it.
      const applied = { start: site.start - 1, end: site.end };
      const role = match.captures.extends ? "extends" : "implements";
      this.matches.push(
        ...type.matches.filter((each) =>
          Object.values(each.captures)
            .flat()
            .every((at) => !at || at.start > head.end),
        ),
        { ...generic, captures: { "expr.generic": applied, type: site, item: capturesOf(generic, "item") } },
        { ...match, captures: { [role]: applied } },
      );
      return;
    }
    this.matches.push(match);
  }

  private function({ match, site }: Nested): void {
    const typed = this.retyped(match, this.tagOf(site, "return"));
    const isAbstract = match.captures["definition.method"] && !match.captures.body;
    this.matches.push(isAbstract ? amended(typed, {}, { flags: "Abstract" }) : typed);
    this.declareTemplates(site, captureOf(match, "name"));
  }

  /** A docblock stands outside its declaration, so the type parameters are placed at a range inside it. */
  private declareTemplates(declaration: TextRange, inside: TextRange | undefined): void {
    for (const { name, bound } of this.docblockOf(declaration)?.templates.values() ?? []) {
      this.matches.push({ captures: { typeParameter: inside, name, type: bound } });
    }
  }

  private parameter(nested: Nested): void {
    const { match, site, parent } = nested;
    const variable = textOf(this.text, captureOf(match, "_variable"));
    const tag = (parent && this.tagOf(parent.site, "param", variable)) ?? this.tagOf(site, "var", variable);
    const typed = this.retyped(match, tag);
    const type = captureOf(typed, "type");
    const isSingle = match.captures.parameter && !match.settings?.rest;
    if (!type || !isSingle || !this.variables.has(this.variableKey(nested))) {
      this.matches.push(typed);
      return;
    }
    // The type holds only until the variable is assigned, so the variable is bound apart from the parameter.
    const value = { start: site.start, end: site.start };
    this.matches.push(amended(typed, { name: undefined }), {
      captures: { binding: site, name: match.captures.name, value },
      settings: { shares: null },
    });
    this.matches.push({ captures: { "expr.cast": value, type } });
  }

  /** After `if (! $x instanceof A) { return; }` the rest of the block has an `A`. */
  private guard({ match, site }: Nested): void {
    const within = { start: site.end, end: site.node?.parent?.endIndex ?? site.end };
    this.matches.push(amended(match, { binding: site, within }));
  }

  private field(nested: Nested): void {
    const { match, site } = nested;
    const variable = captureOf(match, "_variable");
    const typed = this.retyped(match, this.tagOf(site, "var", textOf(this.text, variable)));
    const assigned = typed.captures.type ? undefined : this.assignments.get(this.memberKey(nested));
    if (assigned) {
      const item = [...capturesOf(match, "value"), ...assigned];
      this.matches.push({ captures: { "expr.either": variable, item } });
    }
    this.matches.push(assigned ? amended(match, { value: variable }) : typed);
  }

  /** A variable's `@var` holds until its next assignment, so it is a value and no declared type. */
  private variable({ match, site }: Nested): void {
    const tag = this.tagOf(site, "var", textOf(this.text, captureOf(match, "name")));
    if (!tag) {
      this.matches.push(match);
      return;
    }
    const after = match.settings?.via ? undefined : null;
    this.matches.push(amended(match, { value: this.instance(tag.type) }, { via: undefined, after }));
  }

  /** A `@var` on its own types a variable from there on. */
  private note(comment: TextRange): void {
    for (const { name, type, variable } of docblockAt(this.text, comment).tags) {
      if (name !== "var" || !variable) continue;
      this.matches.push({ captures: { binding: comment, name: variable, value: this.instance(type) } });
    }
  }

  /** `A::run insteadof B` and `run as start` make a name of the class stand for one trait's method. */
  private choice({ match, site }: Nested): void {
    const chosen = captureOf(match, "_chosen") as TextRange;
    const split = textOf(this.text, chosen).indexOf("::");
    const method = { start: split < 0 ? chosen.start : chosen.start + split + 2, end: chosen.end };
    const trait = split < 0 ? undefined : { start: chosen.start, end: chosen.start + split };
    this.matches.push(
      { captures: { "definition.method": site, name: captureOf(match, "name") ?? method, value: chosen } },
      ...(trait ? [{ captures: { "expr.call": chosen, value: trait, name: method } }] : []),
    );
  }

  private include(match: TokenMatch, site: TextRange): void {
    const found = site.end - site.start < MAX_INCLUDE_LENGTH ? INCLUDE.exec(textOf(this.text, site)) : undefined;
    if (!found) return;
    this.matches.push({
      ...match,
      captures: { import: site, source: groupRange(found, 3, site.start) },
      settings: { source: found[1] ? "." : found[2] ? ".." : "", bindsNothing: null },
    });
  }

  private retyped(match: TokenMatch, tag: DocTag | undefined): TokenMatch {
    if (!tag) return match;
    const native = captureOf(match, "type");
    if (native) {
      if (!VAGUE.test(textOf(this.text, native)) && !EXACT.test(textOf(this.text, tag.type))) return match;
      this.matches.push({ captures: { reference: native }, settings: { isType: null } });
    }
    return amended(match, { type: this.use(tag.type) });
  }

  private use({ start, end, matches }: DocType): TextRange {
    this.matches.push(...matches);
    return { start, end };
  }

  /** A value of the type, at a range that takes in the space before it. */
  private instance(type: DocType): TextRange {
    const range = { start: type.start - 1, end: type.end };
    this.matches.push({ captures: { "expr.cast": range, type: this.use(type) } });
    return range;
  }

  private tagOf(declaration: TextRange, name: string, variable?: string): DocTag | undefined {
    const docblock = this.docblockOf(declaration);
    const isFor = (tag: DocTag): boolean =>
      variable === undefined || (tag.variable ? textOf(this.text, tag.variable) === variable : name === "var");
    const tag = docblock?.tags.find((each) => each.name === name && isFor(each));
    if (docblock && tag) this.attached.add(docblock.start);
    return tag;
  }

  private docblockOf({ start }: TextRange): Docblock | undefined {
    if (this.docblocks.has(start)) return this.docblocks.get(start);
    const docblock = docblockBefore(this.text, start);
    this.docblocks.set(start, docblock);
    for (const { bound } of docblock?.templates.values() ?? []) if (bound) this.use(bound);
    return docblock;
  }

  private variableKey({ match, parent }: Nested): string {
    return `${parent?.site.start} ${textOf(this.text, captureOf(match, "name"))}`;
  }

  private memberKey({ match, parent }: Nested): string {
    let type = parent;
    for (let depth = 0; type && type.tag !== "type" && depth < MAX_CLOSURE_DEPTH; depth++) type = type.parent;
    return `${type?.site.start} ${textOf(this.text, captureOf(match, "name"))}`;
  }
}
