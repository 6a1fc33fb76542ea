// Jinja and Django's templates, whose syntax is the same where it matters here.

import { python } from "../python/index.ts";
import { templateLanguage } from "../templates/template.ts";
import { twig } from "../twig/index.ts";
import { jinjaRegions, readJinja } from "./read.ts";

const STATEMENT = /\{%[-+]?\s*[a-z]+[\s%]/;
/** With no statement, only its place and the lack of a leading dot tell it from Go's or Angular's. */
const OUTPUT = /\{\{-?\s*[a-z_]/;
const OF_ANOTHER = /\{\{-?\s*(?:end\b|[.$#>]|(?:template|define) ")|\sth:\w+=/;

function isJinja(text: string, path: string): boolean {
  if (!/(?:^|\/)templates\//.test(path)) return path.endsWith(".html") && STATEMENT.test(text);
  return STATEMENT.test(text) || (OUTPUT.test(text) && !OF_ANOTHER.test(text) && !path.endsWith(".component.html"));
}

export const jinja = templateLanguage({
  id: "jinja",
  title: "Jinja and Django templates",
  extensions: [".jinja", ".jinja2", ".j2", ".djhtml", ".njk"],
  claims: { extensions: [".html", ".htm"], matches: isJinja },
  host: python,
  lookup: { readingCalls: true, modules: twig.lookup.modules },
  regionsIn: jinjaRegions,
  read: readJinja,
});
