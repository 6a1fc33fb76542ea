// CFML's tokens. Of a template, only its `cf` tags, scripts and `#…#` expressions give any.

import { LEAVE, lex, type Modes, NUMBER, type Rule, type Token, WORD } from "../tokenizing/lexer.ts";

const TAG_COMMENT: Rule = ["comment", /<!---/, "comment"];
const VALUES: readonly Rule[] = [
  ["space", /\s+/],
  TAG_COMMENT,
  ["string", /"[^"#]*"(?!")|'[^'#]*'(?!')/],
  ["mark", /"/, "double"],
  ["mark", /'/, "single"],
  ["number", NUMBER],
  ["word", WORD],
  ["mark", /[=!]==?|=>|->|\?\.|::|[-+*&<]=/],
];
const BLOCK_COMMENT: Rule = ["comment", /\/\*[\s\S]*?(?:\*\/|$)/];

const MODES: Modes = {
  markup: [
    TAG_COMMENT,
    ["mark", /<cfscript\s*>/, "script"],
    ["mark", /<\/?cf\w+/, "tag"],
    ["space", /[^<#]+|##|<(?!\/?cf|!---)/],
    // Outside `cfoutput` a hash is plain text, so it is taken for code only before a call or a member.
    ["mark", /#(?=[a-z_]\w{0,80}[(.][^#\n{};]{0,300}#)/, "hole"],
    ["space", /#/],
  ],
  tag: [["break", /\/?>/, LEAVE], BLOCK_COMMENT, ...VALUES],
  script: [["break", /<\/cfscript\s*>/, LEAVE], ["comment", /\/\/[^\r\n]*/], BLOCK_COMMENT, ["mark", />=/], ...VALUES],
  hole: [["mark", /#/, LEAVE], ...VALUES],
  double: [
    ["space", /[^"#]+|""|##/],
    ["mark", /#/, "hole"],
    ["mark", /"/, LEAVE],
  ],
  single: [
    ["space", /[^'#]+|''|##/],
    ["mark", /#/, "hole"],
    ["mark", /'/, LEAVE],
  ],
  comment: [TAG_COMMENT, ["comment", /--->/, LEAVE], ["comment", /[^<-]+|[<-]/]],
};

export function tokensOf(text: string, path: string): Token[] {
  const isScript = /\.cfs$/i.test(path) || (/\.cfc$/i.test(path) && !/<cf(?:component|interface)\b/i.test(text));
  const tokens: Token[] = [];
  for (const token of lex(text, MODES, isScript ? "script" : "markup")) {
    const last = tokens.at(-1);
    // A tag comment may nest, so it comes in pieces.
    if (token.kind === "comment" && last?.kind === "comment" && last.end === token.start) {
      tokens[tokens.length - 1] = { ...last, end: token.end };
    } else tokens.push(token);
  }
  return tokens;
}
