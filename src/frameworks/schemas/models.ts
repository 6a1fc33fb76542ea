// Classes that map a table: JPA, SQLAlchemy, SQLModel, Django, TypeORM, MikroORM, Eloquent, and Go's structs.

import { Flag } from "../../model/facts.ts";
import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import { plural, snakeCase } from "../../text/nouns.ts";
import { isMigration } from "../../text/paths.ts";
import { perFile } from "../shared/view.ts";
import { writtenIn } from "../shared/written.ts";
import { declareName, IN_DATABASE, inheritColumns, useName } from "./tables.ts";

export const ormModels: Framework = {
  id: "schema-models",
  languages: ["java", "kotlin", "csharp", "python", "typescript", "php", "go"],
  // A migration may keep its own copy of a model.
  mayApply: (path, text) =>
    (MAY_MAP.test(text) || (path.endsWith(".go") && MODEL_FOLDER.test(path))) && !isMigration(path),
  bind(file) {
    for (const model of file.language === "php" ? file.symbols : []) {
      const table = mappedTable(file, model);
      if (table) inheritColumns(file, model, table.name);
    }
  },
  read(file) {
    for (const model of file.symbols) {
      const table = mappedTable(file, model);
      if (table) mapModel(file, model, table);
    }
  },
};

export interface MappedTable {
  readonly name: string;
  readonly isGuess?: boolean;
}

export function mappedTable(file: FileView, model: SymbolView): MappedTable | undefined {
  if (model.kind !== "class" && model.kind !== "struct") return undefined;
  const found = TABLE_RULES[file.language]?.(file, model);
  return typeof found === "string" ? { name: found } : found;
}

export function fieldsIn(file: FileView, type: SymbolView): SymbolView[] {
  const members = membersOfTypes(file).get(type.index) ?? [];
  return members.filter(
    ({ kind, flags }) =>
      (kind === "field" || kind === "property") && (file.language === "python" || !(flags & Flag.Static)),
  );
}

const MAY_MAP =
  /@Entity|\[Table\(|__tablename__|table=True|models\.\w+(?:Field|Key)\(|Eloquent|Auth\\User|gorm|TableName\(/;
const MODEL_FOLDER = /(?:^|\/)models?\//;
const goTables = perFile(
  (file) =>
    new Map(
      writtenIn(file, /(\w+)\) TableName\(\) string \{\s*return "(\w+)"/g).map(({ groups }) => [groups[0], groups[1]]),
    ),
);
const membersOfTypes = perFile((file) => Map.groupBy(file.symbols, ({ parent }) => parent?.index));
/** `@Column(name = "a")`, `@Column({ name: "a" })`, `Column("a", …)`, `db_column="a"`, `gorm:"column:a"` and `db:"a"`. */
const COLUMN_NAME =
  /(?:@(?:Join)?Column(?:Info)?|@Property)\([^()]*?\b(?:name|fieldName) ?[=:] ?["'`\\]+(\w+)|(?:\[Column|\bColumn|mapped_column)\(\s*["'](\w+)["']\s*[,)]|db_column=["'](\w+)|gorm:"[^"]*column:(\w+)|\bdb:"(\w+)/;
const NOT_STORED =
  /@(?:Transient|OneToMany|ManyToMany|ElementCollection|Formula)|mappedBy|[rR]elationship\(|ManyToManyField|(?:gorm|db):"-|NotMapped/;
const FOREIGN_KEY = /@(?:ManyToOne|OneToOne)|ForeignKey|OneToOneField/;

type TableRule = (file: FileView, model: SymbolView) => MappedTable | string | undefined;

const byAnnotation: TableRule = (file, model) => {
  const header = file.text({ start: model.start, end: model.nameStart });
  const named = /(?:@Table\((?:[^()]*?,)?\s*name ?= ?|\btableName ?[=:] ?|\[Table\()["'`\\]+(\w+)/.exec(header)?.[1];
  const script =
    file.language === "typescript" ? /@Entity\((?:\{[^()]*?name: )?["'](\w+)/.exec(header)?.[1] : undefined;
  return named ?? script ?? (/@Entity\b/.test(header) ? model.name : undefined);
};

const TABLE_RULES: Readonly<Record<string, TableRule>> = {
  java: byAnnotation,
  kotlin: byAnnotation,
  csharp: byAnnotation,
  typescript: byAnnotation,
  python(file, model) {
    const body = model.parent?.index === 0 ? file.text(model) : "";
    const named = /\b(?:__tablename__|db_table)(?:: str)? = ["'](\w+)/.exec(body)?.[1];
    if (named || /\babstract = True/.test(body)) return named;
    if (/^class .*\btable=True/m.test(body)) return model.name;
    const app = /(\w+)\/models(?:\/\w+)?\.py$/.exec(file.path)?.[1];
    return app && /= models\.\w+\(/.test(body) ? `${app}_${model.name}` : undefined;
  },
  php(file, model) {
    if (!model.supertypes.some((each) => /^\\?(?:[\w\\]+\\)?(?:\w*Model|Authenticatable|Pivot)$/.test(file.text(each))))
      return undefined;
    return /\$table = ["'](\w+)/.exec(file.text(model))?.[1] ?? plural(snakeCase(model.name));
  },
  go(file, model) {
    const isGuess = !/gorm\.Model|gorm:"/.test(file.text(model));
    const usual =
      isGuess && !MODEL_FOLDER.test(file.path) ? undefined : { name: plural(snakeCase(model.name)), isGuess };
    return goTables(file).get(model.name) ?? usual;
  },
};

function mapModel(file: FileView, model: SymbolView, { name: table, isGuess }: MappedTable): void {
  const use = { tiers: IN_DATABASE, isGuess };
  useName(file, [table], model.nameStart, use);
  declareName(file, "model", table, model.index, isGuess);
  for (const field of fieldsIn(file, model)) {
    const text = file.text(field);
    declareName(file, "transfer", `${model.name}.${field.name}`, field.index);
    if (NOT_STORED.test(text) || field.name.startsWith("_") || (file.language === "php" && /^(?:pr|public)/.test(text)))
      continue;
    const named = COLUMN_NAME.exec(text)?.slice(1).find(Boolean);
    const isRelation = FOREIGN_KEY.test(text) && !/\b(?:Column|mapped_column)\(/.test(text);
    const column = `${table}.${named ?? field.name + (isRelation ? "_id" : "")}`;
    useName(file, [column], field.nameStart, use);
    declareName(file, "model", column, field.index, isGuess);
  }
}
