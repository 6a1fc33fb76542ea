// What the user's list of providers may say.

import { isAbsolute } from "node:path";
import * as z from "zod/mini";
import { languageNamed } from "../languages/registry.ts";
import { Failure } from "../model/errors.ts";
import { parseJsonc } from "../project/jsonc.ts";
import { expandHome } from "../project/settings.ts";
import { checked } from "./shapes.ts";

const TEXT = z.string().check(z.minLength(1));
const COMMAND = z.array(z.string()).check(z.minLength(1));
const FOLDER = TEXT.check(z.refine((path) => isAbsolute(expandHome(path)), "expected a whole path"));
const COMMON = {
  languages: z.optional(z.array(TEXT.check(z.refine((id) => languageNamed(id) !== undefined, "unknown language")))),
  projects: z.optional(z.array(FOLDER)),
  strict: z._default(z.boolean(), false),
  timeoutSeconds: z._default(z.number().check(z.positive(), z.lte(86_400)), 600),
};
const CUSTOM = z.strictObject({ ...COMMON, command: COMMAND, options: z.optional(z.record(z.string(), z.unknown())) });
const ADAPTED = z.discriminatedUnion("adapter", [
  z.strictObject({ ...COMMON, adapter: z.enum(["typescript", "pyright"]), tool: z.optional(TEXT) }),
  z
    .strictObject({ ...COMMON, adapter: z.literal("scip"), index: z.optional(TEXT), indexer: z.optional(COMMAND) })
    .check(
      z.refine(({ index, indexer }) => !index !== !indexer, 'expected either "index" or "indexer"'),
      z.refine(
        ({ indexer, projects }) => !indexer || projects !== undefined,
        'an indexer may run the code that it indexes, so it needs "projects": the folders that you trust',
      ),
      z.refine(
        ({ indexer }) => indexer?.some((word) => word.includes("{output}")) ?? true,
        '"indexer" needs {output} where the path of its index goes',
      ),
    ),
]);
const CONFIG = z.strictObject({ providers: z.record(z.string(), z.record(z.string(), z.unknown())) });
const LABEL = /^(?!syntax$)[a-z][\w.-]{0,39}$/i;

export type AdapterConfig = z.infer<typeof ADAPTED>;
export type ProviderConfig = { readonly label: string } & (AdapterConfig | z.infer<typeof CUSTOM>);

export function parseProviders(text: string, file: string): ProviderConfig[] {
  const value = parseJsonc(text, file) ?? { providers: {} };
  return Object.entries(checked(CONFIG, value, file).providers).map(([label, entry]) => {
    const place = `${file}: provider ${JSON.stringify(label)}`;
    if (!LABEL.test(label)) throw new Failure(`${place}: a label is one word of up to 40 characters, and not "syntax"`);
    return { label, ...("adapter" in entry ? checked(ADAPTED, entry, place) : checked(CUSTOM, entry, place)) };
  });
}
