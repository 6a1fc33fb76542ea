// ERB: Ruby between `<%` and `%>`.

import { ruby } from "../ruby/index.ts";
import { codeByLines, delimited } from "../templates/regions.ts";
import { templateLanguage } from "../templates/template.ts";

export const erb = templateLanguage({
  id: "erb",
  title: "ERB",
  extensions: [".erb"],
  host: ruby,
  regionsIn: delimited(
    ["<%%", "", "comment"],
    ["<%#", "%>", "comment"],
    ["<%==", "%>", "output"],
    ["<%=", "%>", "output"],
    ["<%", "%>", "statement"],
  ),
  program: (template) => codeByLines(template),
});
