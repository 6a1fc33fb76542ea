// The methods of the standard traits that Rust's operators call.

const ARITHMETIC = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  "&": "bitand",
  "|": "bitor",
  "^": "bitxor",
  "<<": "shl",
  ">>": "shr",
};

/** The other comparisons are supplied by the traits, from `eq` and `partial_cmp`. */
export const RUST_OPERATORS: Readonly<Record<string, string>> = {
  ...ARITHMETIC,
  ...Object.fromEntries(Object.entries(ARITHMETIC).map(([sign, method]) => [`${sign}=`, `${method}_assign`])),
  "==": "eq",
  "!=": "ne | eq",
  "<": "lt | partial_cmp",
  "<=": "le | partial_cmp",
  ">": "gt | partial_cmp",
  ">=": "ge | partial_cmp",
};
