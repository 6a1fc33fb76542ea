// What a function returns, also in the languages whose queries leave that to its declared type.

import type { FileView, FunctionView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { childRanges, descendantsOf, fieldRange, typeOf } from "./nodes.ts";
import { perFile } from "./view.ts";

/** By the outermost function, and then by the symbol that they leave. */
const knownReturns = perFile(() => new Map<SymbolView, Map<number, TextRange[]>>());

export function resultsOf(file: FileView, symbol: SymbolView): readonly TextRange[] {
  const captured = symbol.function?.results ?? [];
  if (captured.length > 0 || !symbol.function || !symbol.type) return captured;
  const values = returnsOf(file, symbol).flatMap((each) => childRanges(each).slice(0, 1));
  const body = typeOf(symbol) === "function_item" ? fieldRange(symbol, "body") : undefined;
  return [...values, ...(body ? childRanges(body).slice(-1) : [])].flatMap((value) => {
    const call = file.callAt(value);
    return call?.name === "Ok"
      ? call.args
      : typeOf(value) === "expression_list"
        ? childRanges(value).slice(0, 1)
        : value;
  });
}

/** What a function of a script returns, if it returns in one place. */
export function onlyResultOf(callable: FunctionView | undefined): TextRange | undefined {
  const results = callable?.results.filter((each) => typeOf(each) !== "statement_block");
  return results?.length === 1 ? results[0] : undefined;
}

function returnsOf(file: FileView, symbol: SymbolView): TextRange[] {
  let outermost = symbol;
  while (outermost.parent?.function) outermost = outermost.parent;
  const bySymbol = knownReturns(file).getOrInsertComputed(outermost, () => {
    const returns = descendantsOf(
      { ...outermost, start: outermost.nodeStart },
      "return_statement",
      "return_expression",
    );
    return Map.groupBy(returns, ({ start }) => file.symbolAround(start).index);
  });
  return bySymbol.get(symbol.index) ?? [];
}
