// Which languages' source may be shown. Run while bundling, so that an answer need not load every language.

import { LANGUAGES } from "../languages/registry.ts";

/** The ids of the languages of code, each with whether it has a `redact` of its own. */
export function shownLanguages(): Record<string, boolean> {
  const shown = LANGUAGES.filter(({ withholdsValues }) => !withholdsValues);
  return Object.fromEntries(shown.map(({ id, redact }) => [id, redact !== undefined]));
}
