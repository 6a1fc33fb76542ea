// What Java calls through a getter, the JVM's other languages read and declare as a property.

import { Space } from "../../model/facts.ts";
import { capitalised } from "../shared/words.ts";

export function accessorNames(name: string, space: Space): readonly string[] {
  if (space === Space.Value) return [`get${capitalised(name)}`, `is${capitalised(name)}`];
  const [, initial, rest] = (space === Space.Call && /^(?:get|is)([A-Z])(.*)/.exec(name)) || [];
  return initial ? [initial.toLowerCase() + rest] : [];
}
