// The functions of the standard library, and of CUDA and Metal, to which a project may add overloads for its own types.

import { wordSet } from "../shared/words.ts";

const NAMES = wordSet(`
  abs accumulate acos advance all_of any_of apply asin atan atan2 begin cbegin cbrt ceil cend clamp close copy copysign cos cosh
  count cross data distance dot empty end equal erase exp exp2 fabs fill find floor fma fmax fmin fmod format format_to free
  from_chars get getline hash_value hypot invoke isfinite isinf isnan iter_swap length lerp log log10 log2 make_error_code max
  memcpy memset midpoint min mix norm normalize open pow print printf println read remove rename reverse round rsqrt saturate
  sin sinh size sleep sort sqrt stoi strlen swap tan tanh time to_chars to_string to_wstring transform trunc visit write
`);

/** Only a class itself can have `operator[]` and `operator()`. */
const OPERATOR = /^operator[^\w[(]/;

/** A call that names no namespace also finds the functions in those of its arguments. */
export function libraryMayOverload(name: string, namespace: string, isQualified: boolean): boolean {
  return namespace === "std" || ((NAMES.has(name) || OPERATOR.test(name)) && (namespace === "" || !isQualified));
}
