// Makes a language of a short description of a template syntax. The file is one symbol, and its scripts are read too.

import type {
  Embedded,
  Language,
  LookupRules,
  NodeForm,
  SyntaxRules,
  TextRange,
  TokenMatch,
} from "../../model/language.ts";
import type { MarkupElement } from "../../model/templates.ts";
import { fileNameOf } from "../../text/paths.ts";
import { holdsSettings } from "../../text/secrets/settings-files.ts";
import { scriptSyntax } from "../javascript/rules.ts";
import { textOf } from "../shared/text.ts";
import { elementsIn, FILLER, withRangesAs } from "./elements.ts";

/** A piece of the template's own syntax, with its delimiters. */
export interface Region extends TextRange {
  /** An output stands for a value, so a script around it reads on as if it were a name. */
  readonly kind: "output" | "statement" | "comment";
  readonly code: TextRange;
}

export interface ScannedTemplate<R extends Region = Region> {
  readonly text: string;
  readonly regions: readonly R[];
  /** With `FILLER` in place of the regions. */
  readonly markup: string;
  readonly elements: readonly MarkupElement[];
}

export interface TemplateSyntax<R extends Region>
  extends Pick<Language, "id" | "title" | "extensions" | "claims" | "declines"> {
  /** The language of the application, in whose family names are looked up. */
  readonly host: Language;
  readonly lookup?: Partial<LookupRules>;
  /** Whether its scripts see what it sees. Otherwise they run in the browser, and it does not. */
  readonly ownsScripts?: boolean;
  /** In source order. */
  regionsIn(text: string): R[];
  /** For code in the host language: a program in which each name stands where it does in the template. */
  program?(template: ScannedTemplate<R>): Pick<Embedded, "prefix" | "suffix"> & { readonly code: string };
  /** For code in a language of its own. */
  read?(template: ScannedTemplate<R>): Iterable<TokenMatch>;
  /** For a syntax that writes its elements in another way than HTML. */
  elementsIn?(text: string): MarkupElement[];
}

const ROOT = /^(?:.*\/)?(?:views?|templates?|WEB-INF\/jsp)\//i;
const MARKUP_FILE = /\.(?:html?|blade\.php|haml|slim|heex|jspf?|a?xaml|gohtml|hbs|ejs)\b/;
const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/javascript)$/;
const IMPORT = /^\s*import\b/m;
const GENERATOR =
  /<!-- ?(?:Generated|Created) (?:by|with|using)\b|<meta name="?generator"? content="?(?:Doxygen|rustdoc|javadoc|Docutils|pdoc|ExDoc|pandoc)/i;
const MAX_LENGTH = 300_000;
const MAX_MEAN_LINE = 500;
const SCRIPT = { language: "javascript" };

export function templateLanguage<R extends Region>(description: TemplateSyntax<R>): Language {
  const { id, title, extensions, claims, host, program } = description;
  const templateOf = keepingLast((text) => scan(description, text));
  const programOf = keepingLast((text) => program?.(templateOf(text)));
  const embed = (text: string, { start, end }: TextRange, label: string): Embedded => {
    if (label)
      return {
        start,
        end,
        isGuest: !description.ownsScripts,
        mask: (script) => withoutRegions(script, start, templateOf(text).regions),
      };
    const { code, prefix, suffix } = programOf(text.slice(start, end)) ?? { code: "" };
    return { start, end, prefix, suffix, language: host.id, mask: () => code };
  };
  function* tokenize(text: string, path: string): Iterable<TokenMatch> {
    if (text.trim() === "") return;
    const template = templateOf(text);
    const whole = { start: 0, end: text.length };
    const settings = { name: templateName(path), anonymous: null, rebinds: null };
    // The markup in a function's `~H"…"` is that function's own code.
    const isInline =
      host.extensions.some((ending) => path.endsWith(ending)) && !extensions.some((ending) => path.endsWith(ending));
    if (!isInline || !program) yield { captures: { "definition.template": whole, body: whole }, settings };
    if (program && template.regions.length > 0) yield { captures: { embed: whole } };
    yield* description.read?.(template) ?? [];
    if (!isInline) yield* scriptsIn(template, host);
  }
  return {
    id,
    title,
    extensions,
    claims,
    declines: (path, text) => isSettings(path) || isGenerated(text) || description.declines?.(path, text) === true,
    reader: { tokenize },
    syntax: {
      ...(program && host.syntax),
      nodeTypes: mergedNodeTypes(host.syntax, scriptSyntax),
      embed,
      elementsOf: (text) => templateOf(text).elements,
    },
    lookup: {
      ...host.lookup,
      preludeLanguage: host.lookup.preludeLanguage ?? host.id,
      // A server's template mostly shows what a query returned.
      guessesOnLibraryResults: host.syntax.dynamicVariables && host.lookup.family !== "javascript",
      ...description.lookup,
    },
  };
}

/** `stories/show` for `app/views/stories/show.html.erb`. Without a folder it keeps its ending, to be no function's namesake. */
function templateName(path: string): string {
  if (path.endsWith(".ts")) return `${fileNameOf(path).slice(0, -".ts".length)} template`;
  const name = ROOT.test(path) ? path.replace(ROOT, "") : fileNameOf(path);
  return name.includes("/") ? name.replace(/(?<=[^/])\.[^/]*$/, "") : name;
}

function scan<R extends Region>(description: TemplateSyntax<R>, text: string): ScannedTemplate<R> {
  const regions = description.regionsIn(text);
  const markup = withRangesAs(text, regions, ({ start, end }) => FILLER.repeat(end - start));
  return { text, regions, markup, elements: description.elementsIn?.(text) ?? elementsIn(markup) };
}

/** The tokenizer, each embedded range and the frameworks ask about the same file. */
function keepingLast<T>(compute: (text: string) => T): (text: string) => T {
  let last: { readonly text: string; readonly result: T } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, result: compute(text) };
    return last.result;
  };
}

/** The host's module rules would misread a script's imports. */
function* scriptsIn({ markup, elements }: ScannedTemplate, host: Language): Iterable<TokenMatch> {
  for (const { name, start, contentStart, end, attributes } of elements) {
    if (name !== "script" || !SCRIPT_TYPE.test(attributes.find((each) => each.name === "type")?.text ?? "")) continue;
    const content = { start: contentStart, end: markup.lastIndexOf("</script", end - 1) };
    const code = textOf(markup, content);
    if (content.end < start || code.trim() === "") continue;
    if (host.lookup.family !== "javascript" && IMPORT.test(code)) continue;
    const label = { start: start + 1, end: start + 1 + name.length };
    yield { captures: { embed: content, name: label }, settings: SCRIPT };
  }
}

function withoutRegions(script: string, offset: number, regions: readonly Region[]): string {
  const inside = regions
    .filter(({ start, end }) => start >= offset && end <= offset + script.length)
    .map(({ start, end, kind }) => ({ start: start - offset, end: end - offset, kind }));
  return withRangesAs(script, inside, ({ kind, start, end }) => (kind === "output" ? "_".repeat(end - start) : ""));
}

function mergedNodeTypes(...syntaxes: SyntaxRules[]): SyntaxRules["nodeTypes"] {
  const merged: Partial<Record<NodeForm, readonly string[]>> = {};
  for (const [form, types] of syntaxes.flatMap(({ nodeTypes }) => Object.entries(nodeTypes ?? {})))
    merged[form as NodeForm] = [...(merged[form as NodeForm] ?? []), ...types];
  return merged;
}

/** `database.yml.erb` is a file of settings, whose values stay withheld. `password.html` is not. */
function isSettings(path: string): boolean {
  const inner = path.replace(/\.\w+$/, "");
  const isView = MARKUP_FILE.test(fileNameOf(path)) || /(?:^|\/)app\/views\//.test(path);
  return !isView && (holdsSettings(path) || holdsSettings(inner));
}

function isGenerated(text: string): boolean {
  if (text.length > MAX_LENGTH || GENERATOR.test(text.slice(0, 2000))) return true;
  return text.length > 20 * MAX_MEAN_LINE && text.length > text.split("\n").length * MAX_MEAN_LINE;
}
