// EJS: JavaScript between `<%` and `%>`.

import { javascript } from "../javascript/index.ts";
import { codeByLines, delimited } from "../templates/regions.ts";
import { templateLanguage } from "../templates/template.ts";

export const ejs = templateLanguage({
  id: "ejs",
  title: "EJS",
  extensions: [".ejs"],
  host: javascript,
  lookup: { guessesUnboundNames: false },
  regionsIn: delimited(
    ["<%%", "", "comment"],
    ["<%#", "%>", "comment"],
    ["<%=", "%>", "output"],
    ["<%-", "%>", "output"],
    ["<%_", "%>", "statement"],
    ["<%", "%>", "statement"],
  ),
  program: (template) => codeByLines(template, ";"),
});
