// Jbuilder and Builder: Rails' views that are Ruby throughout.

import { ruby } from "../ruby/index.ts";
import { templateLanguage } from "../templates/template.ts";

export const jbuilder = templateLanguage({
  id: "jbuilder",
  title: "Jbuilder",
  extensions: [".jbuilder", ".builder"],
  host: ruby,
  regionsIn: ({ length: end }) => [{ start: 0, end, kind: "statement", code: { start: 0, end } }],
  program: ({ text }) => ({ code: text }),
});
