// What frameworks say about a client's requests, whose URLs may be put together across functions and files.

import type { ExpressionId } from "./facts.ts";

export type ClientMark = RequestMark | LinkMark | BaseMark | UrlMark;

/** Finds the placeholders that `holePlaceholder` makes, and captures the position of each in its mark's `holes`. */
export const HOLE = /<hole\uD800(\d+)>/g;

export function holePlaceholder(position: number): string {
  return `<hole\uD800${position}>`;
}

/** A part of a URL, or a method, that a caller or another declaration supplies. */
export type UrlHole = ParameterHole | NamedHole;

/** A parameter of the mark's symbol or, with a key, an entry of one: `options.method`. */
export interface ParameterHole {
  readonly parameter: number;
  readonly key?: string;
  /** What counts when the caller gives nothing. */
  readonly or?: string;
  /** Whether it is a path, as the `url` of a wrapper is, and not one segment, as an `id` is. */
  readonly isPath?: boolean;
}

/** A constant or field or, with arguments, a call of a function that returns a URL. */
export interface NamedHole {
  readonly of: ExpressionId;
  /** Set for `this.base`, which a subclass may give another value. */
  readonly member?: string;
  readonly args?: readonly UrlArgument[];
}

export interface UrlArgument {
  readonly text?: string;
  /** Of a record, those that may be a URL or a method. */
  readonly entries?: Readonly<Record<string, string>>;
  /** What holds the record's other entries. Without it, there are none. */
  readonly rest?: string;
}

/** A client's call, which is linked to the route that serves it. */
export interface RequestMark {
  readonly type: "request";
  readonly method: string;
  /** As written: a path or a whole URL, with `COMPUTED` or a placeholder for what is not spelled out. */
  readonly path: string;
  readonly holes?: readonly UrlHole[];
  /** Counts only if this stands for a client, whose base then comes before the path. */
  readonly client?: ExpressionId;
  /** If this calls a function that passes its arguments on to a request, that is the request. */
  readonly call?: { readonly callee: ExpressionId; readonly args: readonly UrlArgument[]; readonly isOnSelf?: boolean };
  /** Whether it looks so much like a request that it is guessed to be one, though neither client nor wrapper is found. */
  readonly isLikely?: boolean;
  /** Whether the server is not known to be the application's own. */
  readonly isGuess?: boolean;
  readonly symbol: number;
  readonly line: number;
}

/** A use of a route by its name, as in `reverse("books:list")`. */
export interface LinkMark {
  readonly type: "link";
  /** Those whose routes it may name. */
  readonly frameworks: readonly string[];
  readonly name: string;
  /** Set where the URL is seen to be requested otherwise than by GET. */
  readonly method?: string;
  /** It is no link if this names something that the repository declares. */
  readonly unless?: ExpressionId;
  readonly symbol: number;
  readonly line: number;
}

/** The channel that stands for a client with no base of its own. */
export const DEFAULT_CLIENT = "client";

/** Makes a client of a bridge's channel, or of a variable or field, with the URL that its requests start from. */
export interface BaseMark {
  readonly type: "base";
  readonly client: ExpressionId;
  readonly path: string;
  readonly holes?: readonly UrlHole[];
  /** The client that this one is derived from, whose base counts if `path` is empty. */
  readonly from?: ExpressionId;
}

/** A variable or field that holds a URL, or a function that returns one. */
export interface UrlMark {
  readonly type: "url";
  readonly symbol: number;
  /** By the keys that lead to each, as in a `ConstantMark`. */
  readonly text: Readonly<Record<string, string>>;
  readonly holes?: readonly UrlHole[];
}
