// What frameworks say about a file. Marks name things as its facts do, and are joined across files after resolution.

import type { ExpressionId } from "./facts.ts";

export type Mark = RouterMark | MountMark | RouteMark | MiddlewareMark | RequestMark | OfferMark;

/** Something that holds routes. Places that resolve to the same declaration are one place. */
export type Place =
  /** An expression of this file, by its position. */
  | { readonly site: number }
  /** What a variable holds, a function returns, a class is, or (symbol 0) the file declares. */
  | { readonly symbol: number; readonly parameter?: number }
  /** The same for the declaration or module that an expression names. */
  | { readonly of: ExpressionId; readonly parameter?: number }
  /** A name that the files of one framework agree on. */
  | { readonly key: string };

/** A symbol of this file, or what an expression names. */
export type Target = { readonly symbol: number } | { readonly of: ExpressionId };

/** Stands for a part of a path that is not a literal. */
export const COMPUTED = "<computed>";
/** The method of a route that takes every method. */
export const ANY_METHOD = "ANY";

/** The place is a router of this framework, and so is whatever is mounted on it or flows from it. */
export interface RouterMark {
  readonly type: "router";
  readonly framework: string;
  readonly at: Place;
  /** Its own prefix, which comes after those of its mounts. */
  readonly prefix?: string;
}

/** The child's routes are the parent's too. Without a prefix, this is how a router flows into a variable or parameter. */
export interface MountMark {
  readonly type: "mount";
  readonly parent: Place;
  readonly child: Place;
  readonly line: number;
  readonly prefix?: string;
  /** Whether the prefix stands in place of the child's own. */
  readonly replaces?: boolean;
  /** Whether both are the same router, so that it does not matter which of them is mounted elsewhere. */
  readonly isSame?: boolean;
  readonly middleware?: readonly Target[];
  /** What the child is when it turns out to be no router, as the last argument of `use` may be either. */
  readonly otherwise?: Target;
}

export interface RouteMark {
  readonly type: "route";
  readonly framework: string;
  /** Counts only if this is a router of the framework. Without it, the route stands alone. */
  readonly on?: Place;
  readonly method: string;
  readonly path: string;
  /** Whether the path ignores every prefix. */
  readonly isAbsolute?: boolean;
  /** Whether an own path of `/` adds a slash to the prefix. */
  readonly keepsSlash?: boolean;
  /** Whether prefixes and path are joined as they are, without a slash between them. */
  readonly concatenates?: boolean;
  readonly handler?: Target;
  /** Whether the route exists only if its handler does, as for the actions of a resource. */
  readonly needsHandler?: boolean;
  readonly middleware?: readonly Target[];
  readonly start: number;
  readonly end: number;
}

export interface MiddlewareMark {
  readonly type: "middleware";
  readonly on: Place;
  readonly middleware: readonly Target[];
  readonly line: number;
  /** Only for routes below this path. */
  readonly prefix?: string;
  /** Whether it applies only to what its file declares after it. */
  readonly isOrdered?: boolean;
}

/** A client's call, which is linked to the route that serves it. */
export interface RequestMark {
  readonly type: "request";
  readonly method: string;
  /** May hold `COMPUTED` for whole segments. */
  readonly path: string;
  readonly symbol: number;
  readonly line: number;
}

/** A symbol that other languages reach by name through a bridge. */
export interface OfferMark {
  readonly type: "offer";
  readonly channel: string;
  readonly name: string;
  readonly symbol: number;
}
