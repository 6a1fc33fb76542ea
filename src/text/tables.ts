// Tells a table from the other values that JSON, TOML and YAML parse to.

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
