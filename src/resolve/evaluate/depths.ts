// How deep evaluation may nest, as `ResolveContext.depth` counts. This bounds the stack on a chain of definitions.

/** Past the limit for its kind, a step is not taken. One that starts a new look-up gives up sooner. */
export const MAX_EXPRESSION_DEPTH = 120;
export const MAX_ALIAS_DEPTH = 110;
export const MAX_MEMBER_DEPTH = 100;

/** An expression or an alias adds one. These take several stack frames each, and so add more. */
export const SETTLING_DEPTH = 10;
export const WILDCARD_DEPTH = 10;
export const WHOLE_VALUE_DEPTH = 20;

/** Counted apart, as a search of modules that `export *` from each other may rightly go through hundreds. */
export const MAX_WILDCARD_HOPS = 1000;
