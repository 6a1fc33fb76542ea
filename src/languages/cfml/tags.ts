// CFML's tags, and the scripts and expressions between them.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { fileNameOf } from "../../text/paths.ts";
import { TEMPLATE } from "./modules.ts";
import { type Attributes, ScriptReader } from "./script.ts";
import { tokensOf } from "./tokens.ts";

const EXPRESSION_TAGS = new Set(["set", "if", "elseif"]);
const BLOCK_TAGS = new Set(["component", "interface", "function", "query", "storedproc"]);

interface Tag {
  readonly start: number;
  /** The position after its `>`. */
  readonly end: number;
  readonly attributes: Attributes;
}

export function tokenizeCfml(text: string, path: string): TokenMatch[] {
  return new TagReader(text, path).read();
}

class TagReader extends ScriptReader {
  protected readonly componentName: string;
  private readonly open = new Map<string, Tag>();

  constructor(text: string, path: string) {
    super(text, tokensOf(text, path));
    this.componentName = fileNameOf(path).replace(/\.\w+$/, "");
  }

  read(): TokenMatch[] {
    const { length } = this.tokens;
    for (let at = 0; at < length; ) {
      const mark = this.text(at);
      let end = at + 1;
      while (end < length && this.text(end - 1) !== "\n" && !this.startsTag(end)) end++;
      const inner = this.text(end - 1) === "\n" ? end - 1 : end;
      if (mark.startsWith("</cf")) this.close(mark.slice("</cf".length), end);
      else if (!this.startsTag(at) || mark.startsWith("<cfscript")) this.expression(at, inner);
      else this.tag(mark.slice("<cf".length), at, inner, end);
      at = end;
    }
    for (const name of [...this.open.keys()].reverse()) this.close(name, length);
    return this.matches;
  }

  private startsTag(at: number): boolean {
    return this.text(at).startsWith("<cf") || this.text(at).startsWith("</cf");
  }

  private tag(name: string, start: number, inner: number, end: number): void {
    const whole = this.range(start, end);
    if (EXPRESSION_TAGS.has(name)) this.expression(start + 1, inner);
    else if (name === "return") this.emit({ return: whole, value: this.expression(start + 1, inner) });
    else {
      const [attributes] = this.attributes(start + 1, inner);
      if (!BLOCK_TAGS.has(name)) {
        this.simpleTag(name, whole, attributes);
        return;
      }
      this.close(name, start);
      this.open.set(name, { start, end, attributes });
      this.isInComponent ||= name === "component" || name === "interface";
      if (name === "function") this.locals = new Set();
      if (this.written(this.range(inner)) === "/>") this.close(name, end);
    }
  }

  private simpleTag(tag: string, whole: TextRange, attributes: Attributes): void {
    const name = this.variableName(attributes.get("name"));
    if (tag === "argument" && name) {
      this.locals?.add(this.written(name).toLowerCase());
      this.emit({ parameter: whole, name, type: this.component(attributes.get("type")) }, { optional: null });
    } else if (tag === "property" && name) {
      this.emit({ "definition.property": whole, name, type: this.component(attributes.get("type")) });
    } else if (tag === "include") this.include(attributes.get("template"));
    else if (tag === "module") this.include(attributes.get("template"), { bindsNothing: null });
    else if (tag === "invoke") this.invocation(attributes);
    else if (tag.startsWith("_"))
      this.emit({ import: whole }, { source: `${TEMPLATE}${tag.slice(1)}.cfm`, bindsNothing: null });
    else if (tag === "object" && name) {
      const type = this.component(attributes.get("component"));
      const value = { start: whole.start + 1, end: whole.end };
      this.emit({ "expr.cast": value, type, "reference.instantiates": type }, { isType: null });
      this.assign(whole, /local\.$/i.test(this.source.slice(name.start - 6, name.start)) ? "local" : "", name, value);
    }
  }

  private invocation(attributes: Attributes): void {
    const method = attributes.get("method");
    const at = attributes.get("component");
    if (method === undefined || !this.isString(method) || attributes.has("webservice")) return;
    // The component is a path, or an expression between quotes and hashes.
    const value =
      at === undefined
        ? undefined
        : this.isString(at)
          ? this.component(at)
          : this.range(at + 2, this.afterPath(at + 2));
    if (at === undefined || value) this.emit({ "expr.call": this.range(method), value, name: this.inside(method) });
  }

  private close(tag: string, end: number): void {
    const opening = this.open.get(tag);
    if (!opening) return;
    this.open.delete(tag);
    const { attributes } = opening;
    const [whole, body] = [this.range(opening.start, end), this.range(opening.end - 1, end)];
    const name = this.variableName(attributes.get("name") ?? attributes.get("procedure"));
    if (tag === "component" || tag === "interface") this.defineComponent(whole, tag, attributes, body);
    else if (tag === "function") {
      this.locals = undefined;
      this.emit({ "definition.function": whole, name, body, type: this.component(attributes.get("returntype")) });
    } else this.emit({ "definition.statement": whole, name, body });
  }
}
