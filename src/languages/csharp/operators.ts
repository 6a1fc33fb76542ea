// The methods that C#'s operators call. The type of either operand may declare one.

const ASSIGNABLE = ["+", "-", "*", "/", "%", "&", "|", "^"];
const BINARY = [...ASSIGNABLE, "<<", ">>", "==", "!=", "<", "<=", ">", ">="];
const UNARY = ["+", "-", "!", "~", "++", "--"];

export const CSHARP_OPERATORS: Readonly<Record<string, string>> = Object.fromEntries([
  ...BINARY.map((sign) => [sign, ".operator $ | ..operator $"]),
  ...ASSIGNABLE.map((sign) => [`${sign}=`, `.operator ${sign}`]),
  ...UNARY.map((sign) => [`unary ${sign}`, ".operator $"]),
]);
