// The positions of tags, and what is passed over between them.

import { expect, test } from "bun:test";
import { closingOf } from "../javascript/skipping.ts";
import { textOf } from "../shared/text.ts";
import { visitHtml, visitXml } from "./tags.ts";

function describeTag(text, tag) {
  const attributes = tag.attributes.map(({ nameRange, value }) => `${textOf(text, nameRange)}=${textOf(text, value)}`);
  return [tag.kind, textOf(text, tag), ...attributes].join(" | ");
}

function xmlTags(text) {
  const found = [];
  visitXml(text, (tag) => void found.push(describeTag(text, tag)));
  return found;
}

function htmlParts(text) {
  const found = [];
  const readBraces = (start, attribute) => {
    found.push(`code ${attribute?.name ?? ""}${text.slice(start, closingOf(text, start))}`);
    return closingOf(text, start);
  };
  const tag = (each) => {
    found.push(`${each.kind} ${each.name}`);
    return each.name === "script" && each.kind === "open" ? text.indexOf("</script", each.end) : undefined;
  };
  visitHtml(text, 0, { tag, textBraces: readBraces, tagBraces: readBraces });
  return found;
}

test("XML gives its tags and comments, and nothing of instructions or CDATA", () => {
  expect(xmlTags(`<?pi <x> ?><a b="1>2" c='3'><!-- <y> --><![CDATA[<z>]]><é/></a >`)).toEqual([
    `open | <a b="1>2" c='3'> | b=1>2 | c=3`,
    "empty | <!-- <y> -->",
    "empty | <é/>",
    "close | </a >",
  ]);
});

test("the rest of a value with a stray < is no tag", () => {
  for (const value of ["a<1secret>", "a<secret", "a<!secret"]) {
    expect(xmlTags(`<password>${value}</password>`).join()).not.toContain("secret");
  }
});

test("code in braces is no markup, in text or in a tag", () => {
  expect(htmlParts(`<p a={x > 1} b="c {f("<i>")}" {...rest}>{y <z}<B d={e}/></p>`)).toEqual([
    "code a{x > 1}",
    `code b{f("<i>")}`,
    "code {...rest}",
    "open p",
    "code {y <z}",
    "code d{e}",
    "empty B",
    "close p",
  ]);
});

test("braces are no code in a comment or in what the visitor passes over", () => {
  expect(htmlParts("<!-- {a} --><script>if (b <c) {d}</script><title>{e}</title>")).toEqual([
    "empty #comment",
    "open script",
    "close script",
    "open title",
    "code {e}",
    "close title",
  ]);
});
