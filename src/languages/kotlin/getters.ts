// The names under which Java declares what the JVM's other languages read as a property.

import { Space } from "../../model/facts.ts";

export function getterNames(name: string, space: Space): readonly string[] {
  const suffix = name.charAt(0).toUpperCase() + name.slice(1);
  return space === Space.Value ? [`get${suffix}`, `is${suffix}`] : [];
}
