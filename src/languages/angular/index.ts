// Angular's templates, in a file of their own or in a component's `template`.

import { templateLanguage } from "../templates/template.ts";
import { typescript } from "../typescript/index.ts";
import { angularRegions, readAngular } from "./read.ts";

const BINDING =
  /\s(?:\*ng[A-Z]\w+|\[\(?[\w.-]+\)?\]|\([\w.-]+\))="|@(?:if|for|switch) ?\(|<(?:ng-[ct]|router-outlet|app-)/;
/** Anything of another syntax, or a whole page. */
const OF_ANOTHER = /\{%|\{\{-?\s*(?:[#./>]|\$\.|end\b|define\b)|\sth:\w+=|<%|<html\b/;

export const angular = templateLanguage({
  id: "angular",
  title: "Angular templates",
  extensions: [".component.html"],
  claims: {
    extensions: [".html"],
    matches: (text, path) =>
      !OF_ANOTHER.test(text) &&
      (BINDING.test(text) || (/\{\{|<[a-z]+-[a-z]/.test(text) && /(?:^|\/)src\/(?:app|lib)\//.test(path))),
  },
  host: typescript,
  lookup: { guessesUnboundNames: false },
  regionsIn: angularRegions,
  read: readAngular,
});
