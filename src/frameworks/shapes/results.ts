// What a function returns, also in the languages whose queries leave that to its declared type.

import type { FileView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { fieldOf, partsOf, typeOf } from "./nodes.ts";
import { perFile } from "./view.ts";

const returnsBySymbol = perFile((file) =>
  Map.groupBy(file.nodesOf("return_statement", "return_expression"), ({ start }) => file.symbolAround(start).index),
);

export function resultsOf(file: FileView, symbol: SymbolView): readonly TextRange[] {
  const captured = symbol.function?.results ?? [];
  if (captured.length > 0 || !symbol.function || !symbol.type) return captured;
  const values = (returnsBySymbol(file).get(symbol.index) ?? []).flatMap((each) => partsOf(each).slice(0, 1));
  const body = typeOf(symbol) === "function_item" ? fieldOf(symbol, "body") : undefined;
  return [...values, ...(body ? partsOf(body).slice(-1) : [])].flatMap((value) => {
    const call = file.callAt(value);
    return call?.name === "Ok" ? call.args : typeOf(value) === "expression_list" ? partsOf(value).slice(0, 1) : value;
  });
}
