// What Java calls through a getter, the JVM's other languages read and declare as a property.

import { Space } from "../../model/facts.ts";

export function accessorNames(name: string, space: Space): readonly string[] {
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
  if (space === Space.Value) return [`get${capitalised}`, `is${capitalised}`];
  const [, initial, rest] = (space === Space.Call && /^(?:get|is)([A-Z])(.*)/.exec(name)) || [];
  return initial ? [initial.toLowerCase() + rest] : [];
}
