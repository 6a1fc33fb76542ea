// Tables and columns as keys: where each is declared, the model that maps it, and its uses.

import type { Guard } from "../../model/channels.ts";
import type { FileView, SymbolView } from "../../model/framework.ts";
import { isMigration } from "../../text/paths.ts";

/** Who declares a name. A use means the first of these that does. `transfer` has fields by the name of their type. */
export type SchemaTier = "schema" | "migration" | "model" | "transfer";

export interface SchemaUse {
  readonly tiers?: readonly SchemaTier[];
  /** Further names, of a table or of the model that maps it. */
  readonly or?: readonly string[];
  readonly isGuess?: boolean;
  readonly guard?: Guard;
}

export const IN_DATABASE: readonly SchemaTier[] = ["schema", "migration"];

/** `name` is `table` or `table.column`. */
export function declareName(file: FileView, tier: SchemaTier, name: string, symbol: number, isGuess?: boolean): void {
  file.mark({
    type: "receive",
    kind: "column",
    channel: "schema",
    key: keyFor(tier, name),
    handler: { symbol },
    isGuess,
  });
}

/** It also refers to the model that maps it, so that a change of either reaches the other. */
export function declareStored(file: FileView, name: string, symbol: number): void {
  declareName(file, isMigration(file.path) ? "migration" : "schema", name, symbol);
  useName(file, [name], (file.symbols[symbol] as SymbolView).nameStart, { tiers: ["model"] });
}

/** Of `names`, the first that is declared counts. */
export function useName(file: FileView, names: readonly string[], position: number, use: SchemaUse = {}): void {
  const { tiers = ANYWHERE, or = [], isGuess, guard } = use;
  const keys = [...keysFor(tiers, names), ...keysFor(ANYWHERE, or)];
  file.send({ kind: "column", channel: "schema", keys, isGuess, guard }, position);
}

/** Makes a column a member of the models that take their attributes from its table. */
export function offerColumn(file: FileView, table: string, names: readonly string[], symbol: number): void {
  for (const name of names) file.mark({ type: "offer", channel: `table ${table}`, name, symbol });
}

/** Only in `bind`. */
export function inheritColumns(file: FileView, model: SymbolView, table: string): void {
  file.inherit(model, file.bridge(`table ${table}`));
}

/** The methods that Active Record makes for a column. */
export function attributeMethods(column: string): string[] {
  return [column, `${column}=`, `${column}?`, `${column}_changed?`, `${column}_was`, `saved_change_to_${column}?`];
}

const ANYWHERE: readonly SchemaTier[] = [...IN_DATABASE, "model"];

function keysFor(tiers: readonly SchemaTier[], names: readonly string[]): { text: string }[] {
  return tiers.flatMap((tier) => names.map((name) => keyFor(tier, name)));
}

/** Code writes `createdAt` for the column `created_at`. */
function keyFor(tier: SchemaTier, name: string): { text: string } {
  return { text: `${tier} ${name.replaceAll("_", "").toLowerCase()}` };
}
