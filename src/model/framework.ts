// What a framework or bridge supplies, and how it sees a file: through the captures of the file's language.

import type { Sending } from "./channels.ts";
import type { ExpressionId } from "./facts.ts";
import type { EdgeKind, SymbolKind } from "./graph.ts";
import type { NodeForm, TextRange } from "./language.ts";
import type { Mark } from "./marks.ts";
import type { MarkupElement } from "./templates.ts";

export interface Framework {
  readonly id: string;
  /** The ids of the languages whose files it reads. */
  readonly languages: readonly string[];
  /** A cheap test, by path or by a word in the text, that keeps it away from files that cannot use it. */
  mayApply(path: string, text: string): boolean;
  /** Runs before the file's expressions are built, for `standsFor`. */
  bind?(file: FileView): void;
  read?(file: FileView): void;
}

export interface FileView {
  readonly path: string;
  readonly language: string;
  /** Calls and instantiations, outer before inner. */
  readonly calls: readonly CallView[];
  /** Those calls whose last name passes, which is quicker than asking for all. */
  callsNamed(passes: (name: string) => boolean): readonly CallView[];
  /** The first is the file. */
  readonly symbols: readonly SymbolView[];
  /** The names that the file's wildcard imports lead to, each as `importOf` gives it. */
  readonly wildcards: readonly (readonly string[])[];
  /** None unless the file is markup. */
  readonly elements: readonly MarkupElement[];
  /** With credentials blanked. */
  text(range: TextRange): string;
  lineAt(position: number): number;
  /** The named children of a captured node, without comments. */
  children(range: TextRange): readonly TextRange[];
  /** Whether the range's node has that form, by the language's `nodeTypes`. */
  is(range: TextRange, form: NodeForm): boolean;
  callAt(range: TextRange): CallView | undefined;
  memberAt(range: TextRange): { readonly object: TextRange | undefined; readonly name: string } | undefined;
  /** A lambda, or the definition that has this range. */
  functionAt(range: TextRange): FunctionView | undefined;
  /** Without parentheses, references, awaits and the like. */
  unwrap(range: TextRange): TextRange;
  /** What a name that the file itself declares stands for. */
  originOf(range: TextRange): Origin | undefined;
  /** The module and the names by which an expression or type comes from an import, or its own names if it does not. */
  importOf(what: TextRange | ExpressionId): readonly string[];
  symbolAround(position: number): SymbolView;
  /** What the file exports under a name, when that is an expression. */
  exported(name: string): TextRange | undefined;
  /** What other files get by a name, if the file exports it in any way. */
  exportOf(name: string): ExpressionId | undefined;
  /** The nodes of these types in the file's own tree, in source order. */
  nodesOf(...types: string[]): readonly TextRange[];
  /** Whether a variable is given a value in more than one place. */
  isReassigned(range: TextRange): boolean;

  expressionAt(range: TextRange, as?: "type" | "callee"): ExpressionId;
  /** What a call calls, or the type that it makes. */
  calleeOf(call: CallView): ExpressionId;
  member(object: ExpressionId, name: string, as?: "type" | "callee"): ExpressionId;
  /** A symbol of this file, by its position. */
  symbol(index: number): ExpressionId;
  instance(type: ExpressionId): ExpressionId;
  /** A name as it would be looked up at a position. */
  named(name: string, position: number, as?: "type" | "callee"): ExpressionId;
  /** A module by its specifier; the empty one is the root of all namespaces. */
  module(specifier: string): ExpressionId;
  /** A value whose members are what files offer on the channel. A member that none offers is the channel `channel.name`. */
  bridge(channel: string): ExpressionId;
  /** A value whose members are what files supply, each on the first of the channels that has it. */
  supplied(...channels: string[]): ExpressionId;
  /** A function that takes nothing and returns the value. */
  returning(value: ExpressionId): ExpressionId;
  /** A value of a type in the language's prelude. */
  builtin(name: string, ...args: ExpressionId[]): ExpressionId;
  /** The first of these that is known. */
  first(options: readonly ExpressionId[]): ExpressionId;
  /** A value with the members of all of these. What a bridge offers wins. */
  all(parts: readonly ExpressionId[]): ExpressionId;

  mark(mark: Mark): void;
  /** Marks a sender in the symbol around a position, or in the given one. */
  send(sending: Sending, position: number, from?: number): void;
  /** Makes a symbol of a lambda or block, which then owns the calls in it. Returns its position among the symbols. */
  define(range: TextRange, name: string, kind?: SymbolKind): number;
  /** Gives a type's instances the members of a value, after those of its supertypes. Only in `bind`. */
  inherit(symbol: SymbolView, value: ExpressionId): void;
  /** Makes a type a component, which is rendered where it is made. Only in `bind`. */
  makeComponent(symbol: SymbolView): void;
  /** Gives a template or function the receiver whose members its bare names mean. Only in `bind`. */
  setReceiver(symbol: SymbolView, value: ExpressionId): void;
  /** Makes an edge from the symbol around a position, or from the given one. */
  refer(kind: EdgeKind, target: ExpressionId, position: number, from?: number): void;
  /** Gives a captured expression, or the name that an import binds, another value. */
  standsFor(what: TextRange | string, value: ExpressionId): void;
  /** The same, but the expression is built first and keeps its edges. Only in `bind`. */
  adapt(range: TextRange, change: (own: ExpressionId) => ExpressionId): void;
  /** Only in `bind`. */
  addFlags(symbol: SymbolView, flags: number): void;
}

export interface CallView extends TextRange {
  /** The callee's last name. */
  readonly name: string;
  readonly namePosition: number;
  readonly callee: TextRange;
  readonly receiver: TextRange | undefined;
  readonly args: readonly TextRange[];
  readonly typeArguments: readonly TextRange[];
  readonly isNew: boolean;
}

export interface FunctionView extends TextRange {
  /** Set when it is a symbol. */
  readonly symbol: SymbolView | undefined;
  /** Without the receiver. */
  readonly parameters: readonly (TextRange & { readonly name: string; readonly type: TextRange | undefined })[];
  /** What it returns, and its body if that is an expression. */
  readonly results: readonly TextRange[];
}

/** The range has its decorators; `node` is that of the bare definition. */
export interface SymbolView extends TextRange {
  readonly index: number;
  readonly kind: SymbolKind;
  readonly name: string;
  readonly flags: number;
  readonly parent: SymbolView | undefined;
  readonly nodeStart: number;
  readonly nameStart: number;
  readonly type: TextRange | undefined;
  readonly value: TextRange | undefined;
  readonly supertypes: readonly TextRange[];
  readonly function: FunctionView | undefined;
}

export type Origin =
  | { readonly kind: "local"; readonly value: TextRange | undefined; readonly type: TextRange | undefined }
  | {
      readonly kind: "parameter";
      readonly of: FunctionView;
      readonly index: number;
      readonly type: TextRange | undefined;
    }
  | { readonly kind: "symbol"; readonly symbol: SymbolView };
