// The regular English plurals, by which a resource names its controller and its parameter.

export function singular(noun: string): string {
  if (noun.endsWith("people")) return `${noun.slice(0, -6)}person`;
  if (/(?:series|news|ss|us)$/.test(noun)) return noun;
  return noun.replace(/(?<!mov|cook)ies$/, "y").replace(/(?<=ss|x|ch|sh|status|alias)es$|s$/, "");
}

export function plural(noun: string): string {
  if (noun.endsWith("person")) return `${noun.slice(0, -6)}people`;
  if (/(?:ss|us|x|ch|sh|alias)$/.test(noun)) return `${noun}es`;
  return noun.endsWith("s") ? noun : `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

/** `api_key` for `APIKey`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}
