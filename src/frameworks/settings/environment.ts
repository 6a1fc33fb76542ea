// Environment variables: the files that declare them, and the code and the files of settings that read them.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import { folderOf } from "../../text/paths.ts";
import { argumentsOf, literalOf } from "../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { textOfFile, writtenIn } from "../shared/written.ts";
import { declareSetting, readSetting } from "./ends.ts";

export const environmentFiles: Framework = {
  id: "environment-files",
  languages: ["dotenv", "yaml", "properties"],
  mayApply: (path, text) => !/\.(?:ya?ml|properties)$/.test(path) || isCompose(path, text) || SPRING_FILE.test(path),
  read(file) {
    const home = `${folderOf(file.path)}/`.replace(DEPLOYMENT, "$1").replace(/^\//, "");
    const variables = file.language === "dotenv" ? file.symbols.slice(1) : composeVariables(file);
    for (const { name, index, parent } of variables) {
      const isForOther = parent?.parent !== undefined && OTHER_SERVER.test(file.text(parent.parent));
      declareSetting(file, "environment", name, index, home, isForOther);
      if (file.language === "dotenv") declareSetting(file, "dotenv", name, index, home);
    }
    if (file.language === "dotenv") return;
    // Compose fills in its own file from `.env`, and not from any service's variables.
    const channel = SPRING_FILE.test(file.path) ? "environment" : "dotenv";
    for (const { start, groups } of writtenIn(file, PLACEHOLDER))
      readSetting(file, channel, [groups[0] as string], start);
  },
};

export const environmentReads: Framework = {
  id: "environment-reads",
  languages: [
    ...SCRIPT_LANGUAGES,
    ...["vue", "svelte", "astro", "python", "ruby", "erb", "php", "go", "java", "kotlin", "scala", "groovy", "csharp"],
    ...["rust", "elixir", "swift", "dart", "c", "cpp", "lua", "prisma"],
  ],
  mayApply: (path, text) => MAY_READ.test(text) || isEnvironmentSchema(path, text),
  read(file) {
    for (const call of file.callsNamed((name) => MAY_TAKE_VARIABLE.test(name)))
      if (takesVariable(file, call)) readVariable(file, nameIn(file, call), call.namePosition);
    for (const { end, groups } of writtenIn(file, READ)) readVariable(file, groups.find(Boolean), end - 1);
    for (const { start, groups } of writtenIn(file, TAKEN_APART)) {
      const list = groups.find(Boolean) as string;
      for (const { 0: name, index } of list.matchAll(/(?<=^|,)\s*[A-Z]\w+/g))
        readVariable(file, name.trim(), start + index + name.length);
    }
    if (isEnvironmentSchema(file.path, textOfFile(file)))
      for (const { end, groups } of writtenIn(file, SCHEMA_KEY)) readVariable(file, groups[0], end - 1);
    for (const { start, groups } of file.language === "prisma" ? writtenIn(file, /\benv\("(\w+)/g) : [])
      readVariable(file, groups[0], start);
    if (file.language === "python" && textOfFile(file).includes("BaseSettings")) readPydantic(file);
  },
};

export const SPRING_FILE = /(?:^|\/)(?:application|bootstrap)(?:-[\w.-]+)?\.(?:ya?ml|properties)$/;

/** What is in such a folder is for the project around it. */
const DEPLOYMENT = /(^|\/)\.?(?:[\w-]*docker[\w-]*|deploy\w*|devcontainer|infra|ops|contrib|dev|config|envs?)\/.*/;
/** The variables of such a service do not reach the project's code. */
const OTHER_SERVER = /\bimage: \S*(?:postg|mysql|mariadb|mongo|redis|valkey|rabbitmq|minio|elasticsearch|meilisearch)/;
const PLACEHOLDER = /(?<!\$)\$\{([A-Z][A-Z\d_]*)[-:?}]/g;
const VARIABLE_NAME = /^[A-Z][A-Z\d_]+$/;
const MAY_READ =
  /[eE]nv(?:\.[A-Zgbilsfv]|[[(:!;]|iron|[A-Z_]\w*\(|\?\.|\/static|$)|ENV[[.]|onfig\w*\.get|BaseSettings|decouple/m;
const MAY_TAKE_VARIABLE =
  /[eE]nv|^(?:get|getOrThrow|getOrDefault|fetch|key\?|config|var|var_os|bool|int|float|str|list|json|url|db|path)$/;
const READ =
  /\benv\??\.([A-Z][A-Z\d_]+)\b(?!\s*=[^=])|(?:\benv|\benviron(?:ment)?|\bENV|\$_ENV|\$_SERVER)\[["'](\w+)["'](?!\]\s*=[^=])|\b(?:env|envconfig):"([A-Z]\w+)|\b(?:option_)?env!\("(\w+)/g;
const TAKEN_APART = /\{([^{}]{1,2000})\}\s*(?:= (?:process\.|import\.meta\.)?env\b(?!\.)|from ["']\$env\/static)/g;
const SCHEMA_KEY = /^[ \t]+([A-Z][A-Z\d_]+)(?=[?!]?:| =)/gm;

function readVariable(file: FileView, name: string | undefined, position: number): void {
  if (name) readSetting(file, "environment", [name], position);
}

function isCompose(path: string, text: string): boolean {
  return /compose/.test(path) && /^services:/m.test(text);
}

/** The keys below `environment:`, and the items of its other form, `- NAME=value`. */
function composeVariables(file: FileView): SymbolView[] {
  for (const { start, end, groups } of writtenIn(file, /(?<=^[ \t]+- ["']?)([A-Za-z_]\w{0,99})(?==|$)/gm))
    if (file.symbolAround(start).name === "environment") file.define({ start, end }, groups[0] as string, "key");
  return file.symbols.filter(({ parent }) => parent?.name === "environment");
}

/** A file that validates the environment names each variable as a key: `PORT: z.number().default(3000)`. */
function isEnvironmentSchema(path: string, text: string): boolean {
  return (
    /\benv(?:ironment)?\b[^/]*\.[jt]s$/.test(path) && /zod|joi|envalid|class-validator|valibot|ProcessEnv/i.test(text)
  );
}

function takesVariable(file: FileView, { name, receiver, args }: CallView): boolean {
  if (args.length === 0 || /^(?:set|put|unset|stub|del|remove|with|mock)/i.test(name)) return false;
  if (/(?:\b(?:[gG]et|must)?e|_e|E)nv(?:ironment)?(?![a-z])|^config$/.test(name)) return true;
  const object = receiver && receiver.end - receiver.start < 60 ? file.text(receiver) : "";
  if (/(?:\benv|\benviron|\bENV|\bEnv|getenv\(\))$/.test(object)) return true;
  return /^get(?:OrThrow)?$/.test(name) && /config(?:uration)?(?:Service)?$/i.test(object);
}

/** The standard functions take any name. Of a wrapper's argument, only its capitals tell. */
function nameIn(file: FileView, call: CallView): string | undefined {
  const name = literalOf(file, argumentsOf(file, call.args).positional[0]);
  return name && (VARIABLE_NAME.test(name) || /^getenv$/i.test(call.name)) ? name : undefined;
}

/** Each field of a `BaseSettings` is read from the variable of its name. */
function readPydantic(file: FileView): void {
  const prefixes = new Map([["BaseSettings", ""]]);
  const owners = new Map<SymbolView | undefined, string>();
  for (const symbol of file.symbols) {
    const inherited = symbol.supertypes.map((each) => prefixes.get(file.text(each))).find((each) => each !== undefined);
    if (inherited !== undefined) {
      const prefix = /\benv_prefix ?= ?["'](\w*)/.exec(file.text(symbol))?.[1] ?? inherited;
      prefixes.set(symbol.name, prefix);
      owners.set(symbol, prefix);
    }
    const prefix = owners.get(symbol.parent);
    if (prefix === undefined || symbol.kind !== "field" || !symbol.type) continue;
    const alias = /\b(?:alias|validation_alias|env)=["'](\w+)/.exec(file.text(symbol))?.[1];
    readVariable(file, (alias ?? prefix + symbol.name).toUpperCase(), symbol.nameStart);
  }
}
