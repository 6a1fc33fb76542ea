// Go's `html/template` and `text/template`.

import { go } from "../go/index.ts";
import { delimited } from "../templates/regions.ts";
import { templateLanguage } from "../templates/template.ts";
import { readActions } from "./read.ts";

const ACTION = /\{\{-?\s*(?:(?:define|template|block)\s+"|end\s*-?\}\}|\.[A-Za-z]|\$\.)/;

export const gotemplate = templateLanguage({
  id: "gotemplate",
  title: "Go templates",
  extensions: [".gohtml", ".gotmpl", ".tmpl", ".tpl"],
  claims: {
    extensions: [".html", ".htm"],
    matches: (text) => ACTION.test(text) && !/\{%\s*(?:end|extends)/.test(text),
  },
  // Many other tools name their files `.tmpl` and `.tpl`.
  declines: (path, text) => /\.tm?pl$/.test(path) && text !== "" && !ACTION.test(text),
  host: go,
  lookup: { readingCalls: true },
  regionsIn: delimited(["{{/*", "}}", "comment"], ["{{- /*", "}}", "comment"], ["{{", "}}", "output"]),
  read: readActions,
});
