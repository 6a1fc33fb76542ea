// The types that carry a model to a client. Only names join them, so each edge is uncertain.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { plural, snakeCase } from "../../text/nouns.ts";
import { fieldsIn, mappedTable } from "./models.ts";
import { declareName, useName } from "./tables.ts";

export const transferTypes: Framework = {
  id: "schema-shapes",
  languages: ["typescript", "tsx", "python", "java", "kotlin", "csharp", "go"],
  mayApply: (path) => (/\.tsx?$/.test(path) ? CLIENT_FILE.test(path) : false) || SERVER_FILE.test(path),
  read(file) {
    for (const type of file.symbols) {
      const isClient = /^t/.test(file.language) && (type.kind === "interface" || type.kind === "type");
      const isServer = (type.kind === "class" || type.kind === "struct") && SERVER_FILE.test(file.path);
      if (isClient || (isServer && (file.language === "go" || !mappedTable(file, type))))
        readType(file, type, isClient);
    }
  },
};

const CLIENT_FILE = /(?:^|[/.-])(?:types?|models?|interfaces?|entities)[/.]/;
const SERVER_FILE = /(?:^|[/._-])(?:dtos?|schemas?)[/.]|(?:Dto|DTO|Request|Response)\.\w+$/;
/** What a type's name adds to that of its model. */
const AFFIX =
  /^(?:I(?=[A-Z][a-z])|Create|Update|Read|Save)|(?:Create|Update|Read|Out|In|Base|Summary|Public)?(?:Dto|DTO|Request|Response|Schema)?$/g;

function readType(file: FileView, type: SymbolView, isClient: boolean): void {
  const base = type.name.replace(AFFIX, "");
  const models = [base, `${base}Entity`, `${base}Model`].filter((name) => isClient || name !== type.name);
  const owners = isClient
    ? [...new Set([type.name, `${base}Dto`, `${base}Response`, `${base}Out`, ...models])]
    : models;
  for (const { name, index, nameStart } of fieldsIn(file, type)) {
    if (!isClient) declareName(file, "transfer", `${type.name}.${name}`, index);
    if (name === "id") continue;
    const or = [`${plural(snakeCase(base))}.${name}`];
    useName(
      file,
      owners.map((owner) => `${owner}.${name}`),
      nameStart,
      { tiers: ["transfer"], isGuess: true, or },
    );
  }
}
