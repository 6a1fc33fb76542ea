// The classes of words that the masks of C and its dialects tell apart.

import { type Words, wordSet } from "../shared/words.ts";

export const MACRO =
  /^(?:_*[A-Z][A-Z\d]*_\w*[A-Z\d]_*|[A-Z][A-Z\d_]{2,}|__[a-z]\w*|_[A-Z][a-z]\w*|[A-Z]\w*_(?:API|EXPORT))$/;
export const C_WORD = /^[A-Za-z_$\x80-\uffff][^"]*$/;
export const PRIMITIVES: Words = wordSet("void char short int long float double signed unsigned bool auto");
export const RECORDS: Words = wordSet("struct class union enum");
export const SPECIFIERS: Words = wordSet(`
  static extern inline virtual explicit constexpr consteval friend typedef template typename namespace using mutable register
  thread_local public private protected
`);
export const QUALIFIERS: Words = wordSet("const volatile restrict noexcept override final");
export const OPERATORS: Words = wordSet(`
  if else while for do switch case default return goto break continue sizeof new delete throw try catch operator and or not in
  co_return co_await co_yield requires concept decltype typeof __typeof__ __typeof asm __asm__ __asm
`);

export function isKeyword(token: string): boolean {
  return PRIMITIVES.has(token) || RECORDS.has(token) || SPECIFIERS.has(token) || QUALIFIERS.has(token);
}

export function isName(token: string): boolean {
  return C_WORD.test(token) && !isKeyword(token) && !OPERATORS.has(token);
}
