// What answers need to know of each language. Run while bundling, so that an answer loads no language.

import { LANGUAGES } from "../../languages/registry.ts";

export interface LanguageTraits {
  /** Whether its files are code, and not settings. */
  readonly isShown: boolean;
  readonly hasSecretRules: boolean;
  readonly family: string;
}

export function languageTraits(): [id: string, LanguageTraits][] {
  return LANGUAGES.map(({ id, withholdsValues, secretsIn, lookup }) => [
    id,
    { isShown: !withholdsValues, hasSecretRules: secretsIn !== undefined, family: lookup.family ?? id },
  ]);
}
