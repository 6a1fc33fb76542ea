// The fields behind the names of generated getters and setters.

import { Space } from "../../model/facts.ts";

/** No source can spell `builder Name`, under which the method of a generated builder finds its field. */
const ACCESSOR = /^(?:get|is|set|with|builder )(\p{Lu})(.*)/u;

export function fieldNames(name: string, space: Space): readonly string[] {
  const [, initial, rest = ""] = (space === Space.Call && ACCESSOR.exec(name)) || [];
  // A `boolean isOpen` has `isOpen()` and `setOpen()`.
  return initial ? [initial.toLowerCase() + rest, `is${initial}${rest}`] : [];
}
