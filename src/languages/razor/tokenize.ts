// A Razor file as one class: its directives, the components that it renders, and the C# to read inside it.

import type { Embedded, TextRange, TokenMatch } from "../../model/language.ts";
import { fileNameOf } from "../../text/paths.ts";
import { groupRange } from "../shared/text.ts";
import { CODE_BEHIND, VIEW } from "./modules.ts";
import { type Directive, type RazorScan, scan } from "./scan.ts";

const USING = /^(?:static\s+|(\w+)\s*=\s*)?(?:global::)?([\w.]+)/d;
const INJECTED = /^(.{1,300}\S)[ \t]+(\w+)$/d;
const PARTIAL = /(?:<partial\s{1,20}name=|\b(?:Render)?Partial(?:Async)?\(|\bLayout ?= ?)("[\w/.~-]{1,200}")/dg;

export function* tokenize(text: string, path: string): Iterable<TokenMatch> {
  if (text.trim() === "") return;
  const { directives, members, comments, components, handlers } = scanOnce(text);
  const name = fileNameOf(path).replace(/\.\w+$/, "");
  const isComponent = path.endsWith(".razor");
  const whole = { start: 0, end: text.length };
  const header = directives.findLast(({ word }) => word === "inherits" || word === "implements");
  const body = { start: header?.end ?? 0, end: text.length };
  if (isComponent && name !== "_Imports") {
    yield { captures: { "definition.component": whole, body }, settings: { name, flags: "Open" } };
    yield { captures: { import: { start: 0, end: 1 } }, settings: { source: CODE_BEHIND, name, glob: null } };
  } else if (!isComponent) {
    yield { captures: { "definition.view": whole, body }, settings: { name, anonymous: null } };
  }
  for (const directive of directives) yield* describe(directive, text);
  for (const comment of comments) yield { captures: { comment } };
  for (const handler of handlers) yield { captures: { "reference.calls": handler } };
  for (const tag of isComponent ? components : []) {
    yield { captures: { "reference.renders": tag, "expr.path": tag }, settings: { isType: null } };
  }
  for (const match of isComponent ? [] : text.matchAll(PARTIAL)) {
    const { start, end } = groupRange(match, 1) as TextRange;
    const source = VIEW + text.slice(start + 1, end - 1);
    yield { captures: { "expr.module": { start, end } }, settings: { source }, precedence: -1 };
  }
  yield { captures: { embed: whole } };
  for (const embed of members) yield { captures: { embed } };
}

/** The whole file is read as statements, a block as members, and a directive's argument as a type. */
export function embed(text: string, { start, end }: TextRange, label: string): Embedded {
  const range = { start, end, language: "csharp" };
  if (label) return { ...range, prefix: "_ = default(", suffix: ");" };
  const { code, members } = scanOnce(text);
  if (start > 0) return { ...range, prefix: "class _ {", suffix: "\n}", mask: () => code.slice(start, end) };
  let statements = "";
  for (const block of members)
    statements += code.slice(statements.length, block.start).padEnd(block.end - statements.length);
  return { ...range, mask: () => statements + code.slice(statements.length) };
}

let last: { readonly text: string; readonly result: RazorScan } | undefined;

/** Each embedded range asks for the scan of the same file. */
function scanOnce(text: string): RazorScan {
  if (last?.text !== text) {
    const scanned = scan(text);
    last = { text, result: { ...scanned, code: scanned.code } };
  }
  return last.result;
}

function* describe(directive: Directive, text: string): Iterable<TokenMatch> {
  const { word, argument } = directive;
  const site = { start: directive.start + 1, end: directive.end };
  const written = text.slice(argument.start, argument.end);
  let type: TextRange | undefined = argument;
  if (word === "page" || (word === "attribute" && written.startsWith("[Route("))) {
    const name = { start: site.start, end: site.start + word.length };
    const captures = { "expr.call": site, name, item: written ? argument : undefined };
    yield { captures, settings: { name: "@page" } };
  }
  if (written === "") return;
  if (word === "inherits") yield { captures: { extends: type } };
  else if (word === "implements") yield { captures: { implements: type } };
  else if (word === "layout") yield { captures: { reference: type }, settings: { isType: null } };
  else if (word === "model") yield { captures: { "definition.property": site, type }, settings: { name: "Model" } };
  else if (word === "inject") {
    const found = INJECTED.exec(written);
    type = groupRange(found, 1, argument.start);
    if (type) yield { captures: { "definition.property": site, type, name: groupRange(found, 2, argument.start) } };
  } else {
    type = undefined;
    const found = USING.exec(written);
    const [alias, path] = [groupRange(found, 1, argument.start), groupRange(found, 2, argument.start)];
    if (word === "namespace") yield { captures: { namespace: site, name: path } };
    else if (word === "typeparam" && path) yield { captures: { typeParameter: path } };
    else if (word === "using" && path) {
      yield {
        captures: { import: site, alias, path },
        settings: { source: "", fileWide: null, glob: alias ? undefined : null },
      };
    }
  }
  if (type) yield { captures: { embed: type, name: type } };
}
