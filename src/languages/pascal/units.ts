// Pascal's units and programs: their `uses` clauses, types, constants and variables.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { lex, type Modes, NUMBER, WORD } from "../tokenizing/lexer.ts";
import { PascalRoutines, ROUTINE_WORDS, type Section } from "./routines.ts";

export const MODES: Modes = {
  code: [
    ["space", /\s+|\{\$[^}]*\}?/],
    ["comment", /\/\/[^\r\n]*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/],
    ["string", /'''\r?\n[\s\S]*?(?:'''|$)|(?:'[^'\n]*'?|#\$?[\da-f]+)+/],
    ["number", /\$[\da-f]+/],
    ["number", NUMBER],
    ["word", WORD],
    ["mark", /:=|\.\.|<>|<=/],
  ],
};

const SECTIONS = wordSet("type const resourcestring var threadvar label exports");
const VISIBILITIES = wordSet("strict private protected public published automated");
const BLOCK_STARTS = wordSet("begin asm initialization");
const STRUCTURES = new Map([
  ["class", "class"],
  ["object", "class"],
  ["record", "struct"],
  ["interface", "interface"],
  ["dispinterface", "interface"],
]);
const TYPE_MODIFIERS = wordSet("abstract sealed");

/** In a longer list, each variable spans only its own name. */
const MAX_SHARING_NAMES = 16;

/** What a list of declarations stands in. */
interface Context {
  place: Section;
  readonly container: string;
  readonly isLocal: boolean;
  section: string;
  isPublished: boolean;
}

export function tokenizeUnit(text: string): TokenMatch[] {
  return new UnitReader(text, lex(text, MODES, "code")).read();
}

class UnitReader extends PascalRoutines {
  read(): TokenMatch[] {
    const context = contextOf("private", "", false);
    for (let at = 0; at < this.tokens.length; ) {
      const word = this.text(at);
      if (word === "interface" || word === "implementation") {
        context.place = word === "interface" ? "public" : "private";
        at++;
      } else if (word === "uses" || word === "contains") at = this.uses(at);
      else at = BLOCK_STARTS.has(word) ? this.block(at) : this.declaration(at, context);
    }
    this.defineUnimplemented();
    return this.matches;
  }

  protected localDeclarations(from: number): number {
    const context = contextOf("private", "", true);
    let at = from;
    while (at < this.tokens.length && !BLOCK_STARTS.has(this.text(at)) && this.text(at) !== "end") {
      // A method is never nested, so the routine before it has lost its body.
      if (ROUTINE_WORDS.has(this.text(at)) && this.text(at + 2) === ".") break;
      at = this.declaration(at, context);
    }
    return at;
  }

  private uses(from: number): number {
    const end = this.find(from, this.tokens.length, ";");
    for (let at = from + 1; at < end; ) {
      const last = this.afterPath(at);
      if (last === at) {
        at++;
        continue;
      }
      const name = this.range(at, last);
      const hasPath = this.text(last) === "in";
      const source = hasPath ? this.inside(last + 1) : name;
      this.emit({ import: name, source }, { glob: null, shares: null });
      if (last > at + 1) this.dottedUnits.add(this.written(name).toLowerCase());
      else this.emit({ import: name, source }, { alias: this.text(at), shares: null });
      at = hasPath ? last + 2 : last;
    }
    return end + 1;
  }

  /** Reads one declaration, or passes a token, and gives the position after it. */
  private declaration(first: number, context: Context): number {
    let at = first;
    while (this.text(at) === "[") at = this.after(at);
    const word = this.text(at);
    const keyword = word === "class" || word === "generic" ? this.text(at + 1) : word;
    const isNamed = /^[:,=<]$/.test(this.text(at + 1));
    if (ROUTINE_WORDS.has(keyword) && !isNamed) {
      context.section = "var";
      return this.routineAt(first, at, context.place, context.container, context.isPublished);
    }
    if (keyword === "property" && !isNamed) return this.property(first, word === keyword ? at + 1 : at + 2);
    if (SECTIONS.has(word)) context.section = word;
    else if (context.container && VISIBILITIES.has(word) && !isNamed) {
      context.section = "var";
      context.isPublished = word === "published";
    } else if (word === "case") return this.find(at, this.tokens.length, "of", ";") + 1;
    else if (isNamed && this.isWord(at)) {
      return context.section === "type" ? this.typeDeclaration(first, at, context) : this.values(first, at, context);
    }
    return at + 1;
  }

  private values(first: number, from: number, context: Context): number {
    const limit = this.tokens.length;
    const colon = this.find(from, limit, ":", "=", ";", "end");
    // The fields of a record's variant follow its label in parentheses.
    if (this.text(colon + 1) === "(" && this.text(colon) === ":" && context.container) return colon + 2;
    const inner = this.find(colon, limit, ";", "end", ")", "record", "begin");
    const stop = this.text(inner) === "record" ? this.afterAnonymousRecord(inner) : inner;
    const sign = this.find(colon, inner, "=");
    const end = this.text(stop) === ";" ? stop + 1 : stop;
    // Conditional compilation may repeat the heading of the class.
    if (context.container && this.text(from) === context.container) return this.after(sign + 2);
    const type = this.type(colon + 1, sign);
    const value = sign < inner ? this.expression(sign + 1, inner) : undefined;
    const kind = context.section === "const" || context.section === "resourcestring" ? "constant" : "variable";
    const names = context.section === "label" ? [] : this.split(from, colon);
    for (const [name] of names) {
      const whole = names.length > MAX_SHARING_NAMES ? this.range(name) : this.range(first, end);
      this.emit(
        { [`definition.${kind}`]: whole, name: this.range(name), type, value },
        this.flagged(name, isPrivate(context) && "Private"),
      );
    }
    return Math.max(end, from + 1);
  }

  private afterAnonymousRecord(from: number): number {
    let at = from + 1;
    for (let open = 1; open > 0 && at < this.tokens.length; at++) {
      if (this.text(at) === "record") open++;
      else if (this.text(at) === "end") open--;
    }
    return at;
  }

  private property(first: number, name: number): number {
    const end = this.find(name, this.tokens.length, ";", "end");
    const accessors = this.find(name + 1, end, "read", "write", "index", "default");
    const declared = this.type(this.find(name, accessors, ":") + 1, accessors);
    const type = this.text(name + 1) === "[" ? this.arrayOf(declared, this.range(name + 1)) : declared;
    for (let at = accessors; at < end; at++) {
      if (this.text(at) === "read" || this.text(at) === "write") this.refer(at + 1, at + 2);
    }
    // Without a type, it only changes the visibility of an inherited property.
    if (accessors > name + 1)
      this.emit({ "definition.property": this.range(first, end), name: this.range(name), type }, this.flagged(name));
    return end;
  }

  private typeDeclaration(first: number, name: number, context: Context): number {
    const sign = this.afterTypeArguments(name + 1) ?? name + 1;
    if (this.text(sign) !== "=") return name + 1;
    const at = this.text(sign + 1) === "packed" ? sign + 2 : sign + 1;
    const structure = this.text(at + 1) === "helper" ? "class" : STRUCTURES.get(this.text(at));
    if (structure && this.text(at + 1) === ";") return at + 2;
    this.typeParameters(name + 1);
    let end: number;
    let kind = "type";
    let value: TextRange | undefined;
    let body = at;
    if (structure && this.text(at + 1) !== "of") {
      kind = structure;
      body = this.ancestors(name, at + 1);
      end = this.text(body) === ";" ? body : this.nested(body, () => this.members(name, body, structure));
    } else {
      end = this.find(at, this.tokens.length, ";", "end");
      if (this.text(at) === "(") kind = "enum";
      value = kind === "enum" ? this.variants(at) : (this.routineType(at, end) ?? this.type(at, end));
    }
    const settings = this.flagged(name, isPrivate(context) && "Private", kind === "enum" && "Transparent");
    this.emit(
      {
        [`definition.${kind}`]: this.range(first, end),
        name: this.range(name),
        value,
        body: this.range(Math.max(at, body - 1), end),
      },
      settings,
    );
    return end;
  }

  private variants(open: number): undefined {
    for (const [from, to] of this.listAt(open))
      this.emit({ "definition.variant": this.range(from, to), name: this.range(from) });
  }

  private routineType(from: number, to: number): TextRange | undefined {
    const at = this.text(from) === "reference" ? from + 2 : from;
    if (!ROUTINE_WORDS.has(this.text(at))) return undefined;
    const { parameters, result } = this.signature(at + 1, [";", "of", "end"]);
    this.emit({ "expr.signature": this.range(from, to), type: result });
    this.bindParameters(parameters);
    return this.range(from, to);
  }

  /** Reads what a class or interface derives from or helps, and gives the position after it. */
  private ancestors(name: number, from: number): number {
    let at = this.skip(from, TYPE_MODIFIERS);
    if (this.text(at) === "helper") {
      const target = this.find(at, this.tokens.length, "for", "end") + 1;
      at = Math.max(target, this.afterPath(target));
      this.helped.set(this.text(name), this.type(target, at));
    } else if (this.text(at) === "(") {
      for (let inner = at; inner < this.after(at); inner++) this.afterTypeArguments(inner);
      this.listAt(at).forEach(([start, stop], position) => {
        this.emit({ [position === 0 ? "extends" : "implements"]: this.type(start, stop) });
      });
      at = this.after(at);
    }
    // An interface's GUID.
    return this.text(at) === "[" && this.isString(at + 1) ? this.after(at) : at;
  }

  private members(name: number, from: number, kind: string): number {
    let at = from;
    const context = contextOf(kind === "interface" ? "contract" : "class", this.text(name), false);
    while (at < this.tokens.length && this.text(at) !== "end" && this.text(at) !== "implementation")
      at = this.declaration(at, context);
    return this.text(at) === "end" ? at + 1 : at;
  }
}

function contextOf(place: Section, container: string, isLocal: boolean): Context {
  return { place, container, isLocal, section: "var", isPublished: false };
}

function isPrivate({ place, isLocal }: Context): boolean {
  return place === "private" && !isLocal;
}
