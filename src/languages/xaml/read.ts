// Reads a XAML file: its code-behind's handlers, the types that it names, and bindings where the context's type is declared.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import type { MarkupAttribute, MarkupElement } from "../../model/templates.ts";
import { groupRange } from "../shared/text.ts";
import type { ScannedTemplate } from "../templates/template.ts";

const NAMESPACE = /^(?:clr-namespace|using):([\w.]+)/d;
const PREFIXED = /(\w+):([A-Z]\w*)(?:\.(\w+))?/dg;
const EVENT =
  /^(?!Is[A-Z]|.*(?:Wrapping|Trimming|Padding|Spacing|Binding|Heading)$)[\w.]*(?:Click|ed|ing|Down|Up|Enter|Leave|Move|Wheel|Focus|Drop|Over|Input|Execute|Startup|Exit|Handler)$/;
const BINDING = /^\{(x:Bind|(?:Compiled|Reflection)?Binding)\s+(?:Path=)?!*([\w.]+)(?![\w.]*[=:])/d;
/** Such a binding does not start at the context. */
const HAS_SOURCE = /\b(?:Source|RelativeSource|ElementName)\s*=/;
const DECLARES_TYPE = /^(?:x:DataType|DataType|d:DataContext)$/;
const SETS_CONTEXT = /^(?:DataContext|BindingContext)$/;
/** What is inside shows an item, or is applied elsewhere. */
const HAS_OWN_CONTEXT = /Template$|Columns?$|Style$|Theme$|ContextMenu$/;

export function readXaml({ elements }: ScannedTemplate): TokenMatch[] {
  const reader = new XamlReader();
  for (const element of elements) reader.read(element);
  return reader.matches;
}

class XamlReader {
  readonly matches: TokenMatch[] = [];
  private readonly namespaces = new Map<string, TextRange>();
  /** The expression that stands for the data context inside each element, where its type is known. */
  private readonly contexts = new Map<MarkupElement | undefined, TextRange | undefined>();
  private codeBehind: TextRange | undefined;

  read(element: MarkupElement): void {
    const { name, start, parent, attributes } = element;
    for (const attribute of attributes) this.declare(attribute);
    const [type] = this.typesIn(name, start + 1, name.includes(".") ? "references" : "renders");
    // `<Window.DataContext><models:Cart /></Window.DataContext>`
    if (type && /\.(?:Data|Binding)Context$/.test(parent?.name ?? ""))
      this.contexts.set(parent?.parent, this.instance(type));
    const outer = this.contexts.get(parent);
    const types = attributes.map(({ text, value }) =>
      value && !NAMESPACE.test(text) ? this.typesIn(text, value.start, "references") : [],
    );
    const declared = types[attributes.findIndex((each) => DECLARES_TYPE.test(each.name))]?.[0];
    const isCut =
      HAS_OWN_CONTEXT.test(name) ||
      attributes.some((each) => SETS_CONTEXT.test(each.name) || DECLARES_TYPE.test(each.name));
    const own = declared ? this.instance(declared) : isCut ? undefined : outer;
    this.contexts.set(element, own);
    for (const attribute of attributes) {
      this.readHandler(attribute);
      this.readBinding(attribute, element, SETS_CONTEXT.test(attribute.name) ? outer : own);
    }
  }

  private declare({ name, text, value }: MarkupAttribute): void {
    const path = name === "x:Class" ? value : groupRange(NAMESPACE.exec(text), 1, value?.start);
    if (!path) return;
    this.matches.push({ captures: { "expr.path": path, reference: path }, settings: { source: "", isType: null } });
    if (name === "x:Class") this.codeBehind = this.instance(path);
    else this.namespaces.set(name.replace("xmlns:", ""), path);
  }

  /** The character before a type stands for an instance of it. */
  private instance(type: TextRange): TextRange {
    const instance = { start: type.start - 1, end: type.start };
    this.matches.push({ captures: { "expr.cast": instance, type } });
    return instance;
  }

  /** Captures each `prefix:Type` and `prefix:Type.Member` of the application's own namespaces. */
  private typesIn(text: string, offset: number, edge: string): TextRange[] {
    return Array.from(text.matchAll(PREFIXED)).flatMap((match) => {
      const value = this.namespaces.get(match[1] as string);
      const [type, member] = [groupRange(match, 2, offset) as TextRange, groupRange(match, 3, offset)];
      if (!value) return [];
      this.matches.push({
        captures: { "expr.member": type, [`reference.${edge}`]: type, value, name: type },
        settings: { path: null, isType: null },
      });
      if (member)
        this.matches.push({ captures: { "expr.member": member, value: type, name: member }, settings: { path: null } });
      return [type];
    });
  }

  private readHandler({ name, text, value }: MarkupAttribute): void {
    if (!this.codeBehind || !EVENT.test(name) || !/^\w+$/.test(text)) return;
    const captures = { "expr.member": value, "reference.calls": value, value: this.codeBehind, name: value };
    this.matches.push({ captures, settings: { method: null } });
  }

  private readBinding(
    { name: property, text, value: written }: MarkupAttribute,
    element: MarkupElement,
    context: TextRange | undefined,
  ): void {
    // A picker's `ItemDisplayBinding` is applied to each item.
    const match = HAS_SOURCE.test(text) || property.endsWith("Binding") ? undefined : BINDING.exec(text);
    let value = match?.[1] === "x:Bind" && !isInTemplate(element) ? this.codeBehind : context;
    let start = groupRange(match, 2, written?.start)?.start ?? 0;
    for (const { length } of value ? (match?.[2]?.split(".") ?? []) : []) {
      const name = { start, end: start + length };
      if (length > 0) this.matches.push({ captures: { "expr.member": name, value, name } });
      value = name;
      start = name.end + 1;
    }
  }
}

function isInTemplate(element: MarkupElement): boolean {
  let around: MarkupElement | undefined = element;
  while (around && !around.name.endsWith("Template")) around = around.parent;
  return around !== undefined;
}
