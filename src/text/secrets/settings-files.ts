// Files of settings, in which any value may be a secret: which they are, and where their values stand.

import type { TextRange } from "../../model/language.ts";
import { fileNameOf } from "../paths.ts";
import { looksRandom } from "./values.ts";

/** By its path alone. A file that a language reads as code is code whatever this says. */
export function holdsSettings(path: string): boolean {
  if (isManifestOrCatalog(path)) return false;
  const name = fileNameOf(path).replace(COPY_ENDING, "");
  return SETTINGS_NAME.test(name) || SECRET_PATH.test(path) || (/\.json[c5]?$/i.test(name) && SETTINGS_JSON.test(path));
}

/** Package manifests, CI workflows and message catalogs are written in the formats of settings, but are code. */
export function isManifestOrCatalog(path: string): boolean {
  return MANIFEST.test(fileNameOf(path)) || WORKFLOW_OR_CATALOG.test(path);
}

/** All but the keys, the tags and the punctuation. A line that is not understood is a value. */
export function settingValues(text: string): TextRange[] {
  const isMarkup = /^\s*</.test(text);
  if (isMarkup) return markupValues(text);
  const ranges: TextRange[] = [];
  /** The lines of a block scalar or of a string that spans lines may look like keys. */
  let continues: ((line: string) => boolean) | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const isInside = continues?.(line) ?? false;
    const kept = isInside ? (/^\s*/.exec(line)?.[0].length ?? 0) : keyLength(line);
    const value = line.slice(kept).trimEnd();
    if (!isInside) continues = continuation(line, value);
    if (isInside ? value !== "" : !PUNCTUATION.test(value))
      ranges.push({ start: index + kept, end: index + kept + value.length });
  }
  return ranges;
}

const COPY_ENDING = /(?:\.(?:example|sample|dist|template|tmpl|tpl|j2|erb|in|bak|orig|old|local|backup))+$/i;
const SETTINGS_NAME =
  /^\.(?!\w*ignore$|gitattributes$|editorconfig$)|\.env\b|^env$|^id_[a-z\d]+$|^kubeconfig|\.(?:ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|plist|xcconfig|tfvars|tfstate|pem|key|p8|ppk|asc|ovpn|pubxml)$/i;
const SECRET_PATH =
  /(?:^|\/)\.?(?:secrets?|credentials?)\/|(?:secret|credential|passw(?:or)?d|token|api[-_]?key)s?(?:\.\w+)?$/i;
const SETTINGS_JSON =
  /setting|config|secret|credential|service.?account|firebase|google-services|(?:^|[^a-z])(?:auth|keys?|env|environment|local|dev|development|prod|production|staging|tfvars|parameters)[^a-z]/i;
const MANIFEST =
  /^(?:package\.json|composer\.json|[jt]sconfig(?:\.[\w-]+)?\.json|Cargo\.toml|pyproject\.toml|pom\.xml|pubspec\.yaml|pnpm-workspace\.yaml|AndroidManifest\.xml|libs\.versions\.toml|\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.yml|action\.ya?ml|messages(?:_\w+)?\.properties)$/;
const WORKFLOW_OR_CATALOG =
  /(?:^|\/)(?:\.github\/workflows|\.circleci|locales?|i18n|l10n|translations|lang)\/(?:[^/]+\/)*[^./][^/]*\.(?:ya?ml|json|properties|xml|toml)$|\/res\/values[\w-]*\/strings\.xml$/;

const LEAD = /^[\s{[,]*(?:- +)*(?:export +)?/;
const KEY =
  /^(?:"[^"]{1,100}"|'[^']{1,100}'|[\w.@/$[\]-]{1,100})[ \t]*(?:=(?!=|$)|(?<=[A-Z_]{3})=$|:(?=\s|$)|(?<=["']):)[ \t]*/;
const SECTION = /^\[{1,2}[\w. -]{1,100}\]{1,2}\s*$/;
const PUNCTUATION = /^[\s{}[\],|>+-]*$/;
const MARKUP_PART =
  /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<[/?]?[\w:.-]+((?:"[^"]*"|'[^']*'|[^<>"'])*)>|[^<]+|</g;

function keyLength(line: string): number {
  if (SECTION.test(line)) return line.length;
  const lead = LEAD.exec(line)?.[0].length ?? 0;
  const key = KEY.exec(line.slice(lead, lead + 256))?.[0] ?? "";
  return looksRandom(key) ? lead : lead + key.length;
}

/** A test for the lines that go on with this line's value, which fails from the first that does not. */
function continuation(line: string, value: string): ((next: string) => boolean) | undefined {
  if (/^[|>][+\d-]*$/.test(value)) {
    const indent = /^\s*(?:- +)*/.exec(line)?.[0].length ?? 0;
    return (next) => next.search(/\S|$/) > indent || next.trim() === "";
  }
  const quote = /^(?:"""|'''|["'])/.exec(value)?.[0];
  const isOpen = quote !== undefined && !value.includes(quote, quote.length);
  if (!isOpen && !value.endsWith("\\")) return undefined;
  let hasEnded = false;
  return (next) => {
    if (hasEnded) return false;
    hasEnded = isOpen ? next.includes(quote) : !next.trimEnd().endsWith("\\");
    return true;
  };
}

function markupValues(text: string): TextRange[] {
  const ranges: TextRange[] = [];
  for (const { 0: part, 1: attributes, index } of text.matchAll(MARKUP_PART)) {
    if (attributes === undefined) {
      const start = index + part.search(/\S|$/);
      if (start < index + part.length) ranges.push({ start, end: index + part.trimEnd().length });
      continue;
    }
    const offset = index + part.length - 1 - attributes.length;
    for (const value of attributes.matchAll(/"[^"]*"|'[^']*'/g)) {
      const start = offset + value.index + 1;
      if (value[0].length > 2) ranges.push({ start, end: start + value[0].length - 2 });
    }
  }
  return ranges;
}
