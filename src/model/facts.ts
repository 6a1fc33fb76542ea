// What one parse of one file yields: everything that resolution needs, and no source text.

import type { CodeRole, EdgeKind, Evidence, SymbolKind } from "./graph.ts";
import type { Mark } from "./marks.ts";

export interface FileFacts {
  readonly language: string;
  /** In source order; the first is the file itself. */
  readonly symbols: readonly SymbolFact[];
  /** Equal expressions are stored once, and each refers only to earlier ones. */
  readonly expressions: FactList<Expression>;
  readonly aliases: readonly AliasFact[];
  readonly references: FactList<ReferenceFact>;
  readonly marks?: readonly Mark[];
}

/** An array, or a stored list that makes an item each time it is asked for. */
export interface FactList<Item> extends Iterable<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

export interface SymbolFact {
  readonly kind: SymbolKind;
  readonly name: string;
  /** A position in `symbols`; -1 for the file. */
  readonly parent: number;
  readonly flags: number;
  readonly line: number;
  /** A callable's signature, a variable's value, or the type that an alias stands for. */
  readonly value?: ExpressionId;
  /** What this symbol adds members to from outside: an extension's target or a method's receiver. */
  readonly owner?: ExpressionId;
  /** The last name in `owner`, under which other files find the addition. */
  readonly ownerName?: string;
  readonly supertypes?: readonly ExpressionId[];
  readonly typeParameters?: readonly string[];
  /** Set when the symbol's members belong to a namespace that other files share. */
  readonly namespace?: string;
  /** Of a file, the name that an import of its namespace binds, where the file declares that. Go: `package userv1`. */
  readonly importedAs?: string;
  /** The names of the macros in whose arguments it is declared. */
  readonly macros?: readonly string[];
}

/** What the store keeps of a symbol beside its fact. */
export interface SymbolSpan {
  readonly qualifiedName: string;
  readonly role: CodeRole;
  readonly start: number;
  readonly end: number;
  readonly bodyLine: number;
}

export const Flag = {
  Static: 1,
  /** Invisible to other files, except by a direct path. */
  Private: 2,
  Exported: 4,
  /** Has no body, and yields to a definition of the same thing. */
  Declaration: 8,
  /** A signature that is folded into the definition of the same name that follows it. */
  Overload: 16,
  Test: 32,
  /** Reading the member calls it. */
  Getter: 64,
  /** Not part of the default build; yields to a namesake that is. */
  Inactive: 128,
  /** Not a member of its parent: bound in a block, anonymous, or part of a literal. */
  Local: 256,
  /** A module or type that several files may each declare a part of. */
  Open: 512,
  /** Takes its receiver as the first argument when called through its type. */
  Receiver: 1024,
  /** Its receiver is the type, not an instance. */
  OnType: 2048,
  /** An alias that other files see and its own file does not. */
  ExportOnly: 4096,
  /** A container whose members are also visible in the scope around it, or a wildcard that includes a file as text. */
  Transparent: 8192,
  /** A named type that is not the same as the type it is made from. */
  Distinct: 16384,
  /** A method that subtypes must supply. */
  Abstract: 32768,
  /** An addition to another type that is also a member of its parent. */
  Scoped: 65536,
  /** Made by the compiler for the other languages of the family, and invisible in its own. */
  Interop: 131072,
  /** A macro that makes the declarations in its arguments `Inactive`. */
  Deactivates: 262144,
  /** A field that a parameter of the constructor declares. */
  Promoted: 524288,
  /** A function that stands in for a generic one where that has particular type arguments. */
  Specialization: 2097152,
  /** An alias whose name is only guessed from the specifier. The name that the module declares is the true one. */
  Unnamed: 1048576,
  /** A field whose getter or setter is generated. */
  Accessed: 4194304,
} as const;

/** A name that an import or export gives to a value. */
export interface AliasFact {
  /** The module symbol in which the name is visible. */
  readonly scope: number;
  /** `ALL_NAMES` brings in every member of the value. */
  readonly name: string;
  readonly value: ExpressionId;
  readonly flags: number;
  /** The names that a wildcard leaves out. */
  readonly except?: readonly string[];
  readonly macros?: readonly string[];
}

export const ALL_NAMES = "*";
/** The `ownerName` of an addition to every type. */
export const ANY_OWNER = "*";
/** The export that stands for the module as a whole. */
export const MODULE_VALUE = "=";

export type ReferenceFact = readonly [
  kind: EdgeKind,
  expression: ExpressionId,
  symbol: number,
  line: number,
  ...manner: Manner[],
];

/** How a reference is made, if not by a plain name. It is never guessed, and this is the evidence of its edge. */
export type Manner = Extract<Evidence, "implicit call" | "initialiser" | "destructuring">;

/** The part of a scope that a name is looked up in. */
export const Space = { Value: 0, Type: 1, Call: 2, Macro: 3 } as const;
export type Space = (typeof Space)[keyof typeof Space];

/** A position in `expressions`. */
export type ExpressionId = number;

export const Op = {
  Unknown: 0,
  /** Null and its kin, which have no members and so cast no doubt on a union. */
  Nothing: 1,
  /** A name that no function or block binds. */
  Name: 2,
  Symbol: 3,
  Builtin: 4,
  Module: 5,
  Member: 6,
  /** A member of an implicit receiver if it has one of that name, else `outer`. */
  Within: 7,
  Call: 8,
  New: 9,
  /** A value of the given type. */
  Instance: 10,
  /** Type arguments on a type or function; a subscript on anything else. */
  Apply: 11,
  Tuple: 12,
  Either: 13,
  All: 14,
  /** The first option whose value is known. */
  First: 15,
  Function: 16,
  TypeParameter: 17,
  Record: 18,
  /** An instance of a type symbol, seen from inside it. */
  Self: 19,
  Super: 20,
  /** The type that a call expects of one of its arguments. */
  Expected: 21,
  /** A parameter of the function type that a lambda is expected to have. */
  LambdaParameter: 22,
  /** An argument or a parameter's type, with its label. */
  Labelled: 23,
  /** What other languages offer on a channel. */
  Bridge: 24,
  /** What other files supply on the first of these channels that has the name. */
  Supplied: 25,
} as const;

type Ids = readonly ExpressionId[];

/** Stored only where the language has `memberExtensions`. */
type Receivers = readonly [] | readonly [receivers: ExpressionId];

export type Expression =
  | readonly [op: typeof Op.Unknown]
  | readonly [op: typeof Op.Nothing]
  | readonly [op: typeof Op.Name, name: string, space: Space, scope: number]
  | readonly [op: typeof Op.Symbol, symbol: number]
  | readonly [op: typeof Op.Builtin, name: string]
  | readonly [op: typeof Op.Bridge, channel: string]
  | readonly [op: typeof Op.Supplied, channels: readonly string[]]
  | readonly [op: typeof Op.Module, specifier: string, scope: number]
  | readonly [op: typeof Op.Member, name: string, space: Space, object: ExpressionId, ...Receivers]
  | readonly [
      op: typeof Op.Within,
      name: string,
      space: Space,
      receiver: ExpressionId,
      outer: ExpressionId,
      ...Receivers,
    ]
  | readonly [op: typeof Op.Call, callee: ExpressionId, args: Ids]
  | readonly [op: typeof Op.New, type: ExpressionId, args: Ids]
  | readonly [op: typeof Op.Instance, type: ExpressionId]
  | readonly [op: typeof Op.Apply, base: ExpressionId, args: Ids]
  | readonly [op: typeof Op.Tuple, items: Ids]
  | readonly [op: typeof Op.Either, options: Ids]
  | readonly [op: typeof Op.All, parts: Ids]
  | readonly [op: typeof Op.First, options: Ids]
  | readonly [
      op: typeof Op.Function,
      result: ExpressionId,
      parameters: Ids,
      required: number,
      /** The position of the rest parameter, counted from 1; 0 without one. */
      variadic: number,
      receiver: ExpressionId,
    ]
  | readonly [op: typeof Op.TypeParameter, name: string, bound: ExpressionId]
  | readonly [op: typeof Op.Labelled, label: string, value: ExpressionId, isRequired: 0 | 1]
  | readonly [op: typeof Op.Record, names: readonly string[], values: Ids]
  | readonly [op: typeof Op.Self, symbol: number, onType: 0 | 1]
  | readonly [op: typeof Op.Super, self: ExpressionId]
  | readonly [op: typeof Op.Expected, call: ExpressionId, argument: number]
  | readonly [op: typeof Op.LambdaParameter, expected: ExpressionId, parameter: number];

export type ExpressionOf<Kind extends Expression[0]> = Expression & { 0: Kind };

/** Every table starts with these three. */
export const UNKNOWN: ExpressionId = 0;
export const NOTHING: ExpressionId = 1;
/** Stands for a lambda in the call from which that lambda takes its types. */
export const UNREAD_LAMBDA: ExpressionId = 2;

/** In `Op.LambdaParameter`, the position of the receiver. */
export const RECEIVER_PARAMETER = -1;

/** The type parameter that stands for the receiver's own type. */
export const SELF_TYPE = "Self";
