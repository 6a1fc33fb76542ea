// Rewrites the Go that the grammar cannot parse.

/** `new("text")` and `new(f(x))` take a value, where the grammar expects a type. */
const NEW_OF_VALUE =
  /\bnew(?=\((?:["'`\d&!-]|(?!struct\b|interface\b|func\b)[\w.]{1,200}(?:[({,]|\[\w{1,40}\]\.| [-+*/])))/g;

export function mask(text: string): string {
  return text.replace(NEW_OF_VALUE, "neW");
}
