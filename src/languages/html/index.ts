// Plain HTML that an application serves. Documentation, reports and the pages that tests read stay plain text.

import { javascript } from "../javascript/index.ts";
import { templateLanguage } from "../templates/template.ts";

const NOT_SERVED =
  /(?:^|\/)(?:docs?|apidocs?|javadocs?|doxygen|_site|site|dist|build|coverage|htmlcov|reports?|tests?|spec|test[-_]?data|\w*fixtures?|vendor|third[-_]?party)\//i;
const MAX_LENGTH = 100_000;

export const html = templateLanguage({
  id: "html",
  title: "HTML",
  extensions: [".html", ".htm"],
  declines: (path, text) =>
    text.length > MAX_LENGTH || (NOT_SERVED.test(path) && !/(?:^|\/)(?:templates|views|src\/app)\//.test(path)),
  host: javascript,
  ownsScripts: true,
  regionsIn: () => [],
  *read({ elements }) {
    for (const { name, attributes } of elements) {
      const source = name === "script" ? attributes.find((each) => each.name === "src") : undefined;
      if (!source?.value || /^(?:\w+:)?\/\//.test(source.text)) continue;
      // A path from the site's root is taken to start beside the page, as it does for an `index.html`.
      yield {
        captures: { import: source.value, source: source.value },
        settings: { source: "./", bindsNothing: null },
      };
    }
  },
});
