// XML of no known dialect, read as configuration: element names are keys, and text and attributes are withheld.

import type { TokenMatch } from "../../model/language.ts";
import { textOf } from "../shared/text.ts";
import { KeyTree, type YamlKey } from "../yaml/keys.ts";
import { attributeOf, visitXml } from "./tags.ts";

/** Element names say less than the keys of other formats, so fewer are kept. */
const MAX_ELEMENTS = 100;
const MAX_CLASSES = 2000;
const CLASS_NAME = /^(?:[a-z][a-z\d_]{0,40}\.){2,12}[A-Z]\w{0,100}$/;

export function* tokenizeElements(text: string): Generator<TokenMatch> {
  const tree = new KeyTree(text);
  const open: YamlKey[] = [];
  const classes: TokenMatch[] = [];
  let isMaven = false;
  let textStart = 0;
  visitXml(text, (tag) => {
    if (isMaven) tree.readPlaceholders(textStart, tag.start, "project.properties.");
    textStart = tag.end;
    if (tag.name === "#comment") return;
    if (tag.kind === "close") {
      const key = open.pop();
      if (key) key.end = tag.end;
      return;
    }
    if (open.length === 0) isMaven = tag.name === "project";
    const key = tree.add(tag.nameRange, open.at(-1), tag.start);
    key.end = tag.end;
    if (tag.kind === "open") open.push(key);
    const path = attributeOf(tag, "class");
    if (path && classes.length < MAX_CLASSES && CLASS_NAME.test(textOf(text, path))) {
      classes.push({ captures: { "expr.path": path }, settings: { source: "" } });
    }
  });
  for (const key of open) key.end = text.length;
  yield* tree.matches(MAX_ELEMENTS, false);
  yield* classes;
}
