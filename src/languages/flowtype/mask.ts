// Rewrites Flow's types as TypeScript's, or blanks them. The grammar itself knows `?T` and `{| … |}`.

import { blanked } from "../shared/text.ts";
import { mask as maskTypeScript } from "../typescript/mask.ts";

/** Variance, `Event<>`, `opaque type`, `interface {`, `%checks`, and the dots of an inexact object or of one that includes another. */
const UNREAD =
  /(?<=^[ \t]{0,80}(?:static )?|[{,<|] ?)[+-](?=[\w$]{1,100}\??:|\[[^\]\n]{1,100}\]:|[A-Z]\w{0,40}[,>])|(?<=\w)<>|\bopaque(?= type )|\binterface(?= \{)|%checks|\.\.\.(?=,?\s{0,80}\})/gm;
const TYPEOF_IMPORT = /(?<=\bimport )typeof\b/g;
/** `<T: Bound>` */
const BOUND = /(?<=< ?[A-Z]\w{0,40}(?:, [A-Z]\w{0,40}){0,4}): (?:[^<>\n,]|<[^<>\n]{0,200}>){1,200}(?=[,>])/g;
/** `{[string]: T}`, whose key has no name. */
const INDEXER = /(?<=\[)(?:string|number)(?=\]:)/g;
/** `Class<*>` */
const EXISTENTIAL = /(?<=[<,] ?)\*(?=[,>])/g;
/** The type of `(value: Type)`. A parameter list follows a name, or has an arrow or a result type after it. */
const CAST =
  /: (?<=(?:[=(,:?!&|[]|=>|\breturn|^)\s{0,80}\((?:[^(){:?\n]|\([^()\n]{0,100}\)){1,200}: )(?:[^()\n]|\([^()\n]{0,100}\)){1,200}(?=\)(?! ?(?:=>|:|\{)))/gm;

export function mask(text: string): string {
  return maskTypeScript(text)
    .replace(UNREAD, blanked)
    .replace(TYPEOF_IMPORT, "type  ")
    .replace(BOUND, blanked)
    .replace(INDEXER, (type) => "_:_".padEnd(type.length))
    .replace(EXISTENTIAL, "_")
    .replace(CAST, blanked)
    .replace(CAST, blanked);
}
