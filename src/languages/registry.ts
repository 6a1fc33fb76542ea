// Every language. A new one is its own folder and one line here.

import type { Language } from "../model/language.ts";
import { fileNameOf } from "../text/paths.ts";
import { angular } from "./angular/index.ts";
import { arkts } from "./arkts/index.ts";
import { astro } from "./astro/index.ts";
import { bash } from "./bash/index.ts";
import { blade } from "./blade/index.ts";
import { c } from "./c/index.ts";
import { cfml } from "./cfml/index.ts";
import { cobol } from "./cobol/index.ts";
import { cpp } from "./cpp/index.ts";
import { csharp } from "./csharp/index.ts";
import { cuda } from "./cuda/index.ts";
import { dart } from "./dart/index.ts";
import { ejs } from "./ejs/index.ts";
import { elixir } from "./elixir/index.ts";
import { erb } from "./erb/index.ts";
import { erlang } from "./erlang/index.ts";
import { flowtype } from "./flowtype/index.ts";
import { go } from "./go/index.ts";
import { gotemplate } from "./gotemplate/index.ts";
import { graphql } from "./graphql/index.ts";
import { groovy } from "./groovy/index.ts";
import { haml } from "./haml/index.ts";
import { handlebars } from "./handlebars/index.ts";
import { haskell } from "./haskell/index.ts";
import { heex } from "./heex/index.ts";
import { html } from "./html/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { jbuilder } from "./jbuilder/index.ts";
import { jinja } from "./jinja/index.ts";
import { jsp } from "./jsp/index.ts";
import { julia } from "./julia/index.ts";
import { kotlin } from "./kotlin/index.ts";
import { liquid } from "./liquid/index.ts";
import { lua, luau } from "./lua/index.ts";
import { markdown } from "./markdown/index.ts";
import { messages } from "./messages/index.ts";
import { metal } from "./metal/index.ts";
import { nix } from "./nix/index.ts";
import { notebook } from "./notebook/index.ts";
import { objc } from "./objc/index.ts";
import { ocaml } from "./ocaml/index.ts";
import { pascal } from "./pascal/index.ts";
import { php } from "./php/index.ts";
import { play } from "./play/index.ts";
import { powershell } from "./powershell/index.ts";
import { prisma } from "./prisma/index.ts";
import { properties } from "./properties/index.ts";
import { protobuf } from "./protobuf/index.ts";
import { python } from "./python/index.ts";
import { r } from "./r/index.ts";
import { razor } from "./razor/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { scala } from "./scala/index.ts";
import { appsettings, dotenv } from "./settings/index.ts";
import { slim } from "./slim/index.ts";
import { solidity } from "./solidity/index.ts";
import { sql } from "./sql/index.ts";
import { svelte } from "./svelte/index.ts";
import { swift } from "./swift/index.ts";
import { terraform, tfvars } from "./terraform/index.ts";
import { thymeleaf } from "./thymeleaf/index.ts";
import { twig } from "./twig/index.ts";
import { tsx, typescript } from "./typescript/index.ts";
import { vbnet } from "./vbnet/index.ts";
import { vue } from "./vue/index.ts";
import { xaml } from "./xaml/index.ts";
import { mybatis, xml } from "./xml/index.ts";
import { yaml } from "./yaml/index.ts";
import { zig } from "./zig/index.ts";

export const LANGUAGES: readonly Language[] = [
  angular,
  appsettings,
  arkts,
  astro,
  bash,
  blade,
  c,
  cfml,
  cobol,
  cpp,
  csharp,
  cuda,
  dart,
  dotenv,
  ejs,
  elixir,
  erb,
  erlang,
  flowtype,
  go,
  gotemplate,
  graphql,
  groovy,
  haml,
  handlebars,
  haskell,
  heex,
  html,
  java,
  javascript,
  jbuilder,
  jinja,
  jsp,
  julia,
  kotlin,
  liquid,
  lua,
  luau,
  markdown,
  messages,
  metal,
  nix,
  notebook,
  objc,
  ocaml,
  pascal,
  php,
  play,
  powershell,
  prisma,
  properties,
  protobuf,
  python,
  r,
  razor,
  ruby,
  rust,
  scala,
  slim,
  solidity,
  sql,
  svelte,
  swift,
  terraform,
  tfvars,
  thymeleaf,
  twig,
  typescript,
  tsx,
  vbnet,
  vue,
  xaml,
  xml,
  mybatis,
  yaml,
  zig,
];

const BY_ID = new Map(LANGUAGES.map((language) => [language.id, language]));
const BY_ENDING = new Map(
  LANGUAGES.flatMap((each) => [...each.extensions, ...(each.fileNames ?? [])].map((key) => [key, each] as const)),
);
const SHEBANG = /^#![ \t]*(?:\S*\/)?(?:env[ \t]+(?:-\S+[ \t]+)*)?([A-Za-z]+)/;
const CLAIMANTS = LANGUAGES.filter((language) => language.claims);
const TAKERS = LANGUAGES.filter((language) => language.takes);

export function languageNamed(id: string): Language | undefined {
  return BY_ID.get(id);
}

/** The language of a file by its name and, where several share an extension, by its text. */
export function languageOf(path: string, text?: string): Language | undefined {
  const taker = TAKERS.find((language) => language.takes?.(path, text));
  if (taker) return taker;
  const name = fileNameOf(path);
  for (let at = 0; at >= 0; at = name.indexOf(".", at + 1)) {
    const ending = name.slice(at);
    const owner = BY_ENDING.get(ending) ?? (at > 0 ? BY_ENDING.get(ending.toLowerCase()) : undefined);
    if (!owner) continue;
    const claims = (each: Language): boolean =>
      each.claims?.extensions.includes(ending) === true && each.claims.matches(text ?? "", path);
    const language = (text !== undefined && CLAIMANTS.find(claims)) || owner;
    return language.declines?.(path, text ?? "") ? undefined : language;
  }
  const program = name.includes(".") ? undefined : SHEBANG.exec(text?.slice(0, 200) ?? "")?.[1];
  return program === undefined ? undefined : LANGUAGES.find((language) => language.interpreters?.includes(program));
}
