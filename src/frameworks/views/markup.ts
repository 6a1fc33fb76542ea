// What markup leads to, in any template: links and forms to routes, and event attributes to the functions of scripts.

import type { FileView, Framework } from "../../model/framework.ts";
import { ANY_METHOD, COMPUTED } from "../../model/marks.ts";
import { type MarkupAttribute, type MarkupElement, TEMPLATE_LANGUAGES } from "../../model/templates.ts";
import { fileNameOf } from "../../text/paths.ts";
import { perFile } from "../shared/view.ts";
import { ALPINE, BROWSER, STIMULUS } from "./handlers.ts";
import { isInside, templateOf } from "./rendering.ts";

export const markup: Framework = {
  id: "markup",
  languages: TEMPLATE_LANGUAGES,
  mayApply: () => true,
  read(file) {
    for (const element of file.elements) {
      for (const attribute of element.attributes) {
        if (!attribute.value) continue;
        readLink(file, element, withoutThymeleaf(attribute));
        if (/^(?:on[a-z]+|hx-on[:-].*)$/.test(attribute.name)) readScriptAttribute(file, attribute);
        else if (/^(?:@|x-)/.test(attribute.name)) readAlpine(file, element, attribute);
      }
    }
    readStimulus(file);
  },
};

const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;
/** A helper that is given a path, as in `{{ route "/feeds/%d" .ID }}` or `{{ url('/feeds') }}`. */
const PATH_HELPER = /^\W+\w*(?:route|url|path)\w*[ (]["'](\/[^"']*)["'](?!\s*[.+~])/i;
const BARE_CALL = /(?<![\w$.'"])(?:window\.)?([A-Za-z_$][\w$]*)\(/g;
const NOT_OWN = /^(?:if|for|function|return|alert|confirm|prompt|setTimeout|open|close|print|fetch|\$)$/;
/** In an attribute, or in the options of a helper that writes one: `data: { action: "click->menu#open" }`. */
const ACTIONS = /\baction["']?\s*(?:=>|=|:)\s*["']([^"']{0,400})/g;
const ACTION = /(?<=^|\s|->)([a-z][\w-]*)#(\w+)/g;
const CONTROLLERS =
  /\bdata(?:-|["']?\s*(?::|=>)\s*\{[^{}]{0,200}?\b)controller["']?\s*(?:=>|=|:)\s*["']([\w\s-]{1,200})["']/g;

function attributeText({ attributes }: MarkupElement, ...names: string[]): string | undefined {
  return attributes.find(({ name }) => names.includes(name))?.text;
}

function methodOf(file: FileView, element: MarkupElement, name: string): string | undefined {
  if (name === "href" && element.name === "a")
    return attributeText(element, "data-turbo-method", "data-method") ?? "GET";
  if (name === "formaction") return attributeText(element, "formmethod") ?? ANY_METHOD;
  if (name !== "action" || element.name !== "form") return HTMX.exec(name)?.[1];
  const hidden = /@method\(["'](\w+)|name=["']_method["'](?:[^>]*value=["'](\w+))?/.exec(file.text(element));
  return hidden ? (hidden[1] ?? hidden[2] ?? ANY_METHOD) : (attributeText(element, "th:method", "method") ?? "GET");
}

/** `th:href="@{/owners/{id}(id=${owner.id})}"` as a plain attribute. */
function withoutThymeleaf(attribute: MarkupAttribute): MarkupAttribute {
  const path = attribute.name.startsWith("th:") && /^@\{\|?(\/(?:\$?\{[^{}]*\}|[^(){}|])*)/.exec(attribute.text)?.[1];
  if (!path) return attribute;
  return {
    ...attribute,
    name: attribute.name.slice("th:".length),
    text: path.replace(/(?:__)?\$?\{[^}]*\}(?:__)?/g, COMPUTED),
  };
}

function readLink(file: FileView, element: MarkupElement, { name, text, value, start }: MarkupAttribute): void {
  const helped = text === COMPUTED && value ? PATH_HELPER.exec(file.text(value))?.[1] : undefined;
  const written = methodOf(file, element, name) ?? (helped && ANY_METHOD);
  const path = helped?.replace(/%\w/g, COMPUTED) ?? text;
  if (!written || !(path.startsWith("/") || path.startsWith(`${COMPUTED}/`))) return;
  const method = written.includes(COMPUTED) ? ANY_METHOD : written.toUpperCase();
  const symbol = file.symbolAround(start).index;
  file.mark({
    type: "request",
    method,
    path,
    isGuess: helped !== undefined || undefined,
    symbol,
    line: file.lineAt(start),
  });
}

const scriptsOf = perFile((file) =>
  file.elements.flatMap(({ name, attributes }) => {
    const source = name === "script" ? attributes.find((each) => each.name === "src")?.value : undefined;
    return (source && /[\w./-]+\.js\b/.exec(file.text(source))?.[0]) ?? [];
  }),
);

/** A function of the page itself, or of a script that the page loads, is certain. Any other global one may be meant. */
function readScriptAttribute(file: FileView, { text, start }: MarkupAttribute): void {
  for (const [, name = ""] of text.matchAll(BARE_CALL)) {
    if (NOT_OWN.test(name)) continue;
    const own = file.symbols.find((each) => each.name === name && each.kind === "function");
    const keys = [...scriptsOf(file).map((script) => `${fileNameOf(script)}#${name}`), name].map((key) => ({
      text: key,
    }));
    file.send(
      own
        ? { kind: "handler", to: { symbol: own.index } }
        : { kind: "handler", channel: BROWSER, keys, isForOne: true },
      start,
    );
  }
}

/** `@click="toggle"` calls a method of the nearest `x-data` that has it. */
function readAlpine(file: FileView, element: MarkupElement, { name, text, start }: MarkupAttribute): void {
  const components: string[] = [];
  for (let around: MarkupElement | undefined = element; around; around = around.parent) {
    const data = attributeText(around, "x-data") ?? "";
    // What an object in the attribute declares hides the components further out.
    if (data.startsWith("{")) break;
    components.push(...(/^\w+/.exec(data) ?? []));
  }
  const isEvent = /^(?:@|x-on:)/.test(name);
  const called = isEvent && /^\w+$/.test(text) ? [text] : Array.from(text.matchAll(BARE_CALL), (match) => match[1]);
  const names =
    name === "x-data" ? [components.slice(0, 1)] : called.map((each) => components.map((own) => `${own}#${each}`));
  for (const keys of names.filter((each) => each.length > 0))
    file.send({ kind: "handler", channel: ALPINE, keys: keys.map((key) => ({ text: key })), isForOne: true }, start);
}

function readStimulus(file: FileView): void {
  const template = templateOf(file);
  const text = template ? file.text(template) : "";
  const comments = Array.from(text.matchAll(/<!--[^>]{0,2000}-->|<%#[^%]{0,2000}%>/g), ({ index, 0: all }) => ({
    start: index,
    end: index + all.length,
  }));
  const send = (kind: "handler" | "view", key: string, start: number): void => {
    if (!comments.some((comment) => isInside({ start, end: start }, comment)))
      file.send({ kind, channel: STIMULUS, keys: [{ text: key }], isForOne: true }, start);
  };
  for (const { 1: actions = "", index } of text.includes("#") ? text.matchAll(ACTIONS) : [])
    for (const [action] of actions.matchAll(ACTION)) send("handler", action, index);
  for (const { 0: all, 1: names = "", index } of text.matchAll(CONTROLLERS))
    for (const name of names.trim().split(/\s+/)) send("view", name, index + all.length - 1);
}
