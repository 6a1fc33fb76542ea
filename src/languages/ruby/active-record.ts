// The part of the prelude that gives Active Record's queries their types. A model and its relations share most of them.

import { wordSet } from "../shared/words.ts";

export const RELATION = "ActiveRecordRelation";

const QUERIES = `all annotate create_with distinct eager_load except excluding extending from group having in_order_of includes
  invert_where joins left_joins left_outer_joins limit lock merge none offset only optimizer_hints or and order preload readonly
  references regroup reorder reselect reverse_order rewhere select strict_loading unscope where with with_recursive without`;
const FINDERS = `create create! create_or_find_by create_or_find_by! find find_by find_by! find_or_create_by find_or_create_by!
  find_or_initialize_by find_sole_by first first! first_or_create first_or_create! first_or_initialize last last! second sole
  take take! find_by_id`;
/** A model may declare its own. The last three are those of the gems that paginate. */
const MODEL_QUERIES = "unscoped page per paginate";
/** Those that give an array count as well, as it has the same elements. */
const RELATION_QUERIES = `not missing associated load load_async reload reset
  compact drop each filter find_each presence reject reverse shuffle sort sort_by to_a uniq`;
const RELATION_FINDERS = "[] build detect max_by min_by sample";
/** A relation has these itself, and so does not pass them on to its model. */
const RELATION_OTHERS =
  "any? count delete delete_all destroy destroy_all empty? exists? length map pluck size sum update update_all";

/** Applications often give these names to methods of their own. */
export const EVERYDAY_NAMES = wordSet(`
  [] all annotate associated build except filter from group load lock missing only page paginate per preload presence readonly
  references reload reorder reset sample second with without delete_all destroy_all exists? update_all
`);

function methods(names: string, result: string, receiver = ""): string {
  return names
    .split(/\s+/)
    .map((name) => `# @return [${result}]\ndef ${receiver}${name}(*) end`)
    .join("\n");
}

export const activeRecordPrelude = `
class ${RELATION} # @generic T
${methods(`${FINDERS} ${RELATION_FINDERS} _element _model`, "T")}
${methods(`${QUERIES} ${RELATION_QUERIES} _many`, `${RELATION}<T>`)}
${methods(RELATION_OTHERS, "Object")}
end

module ActiveRecord
class Base
${methods(FINDERS, "self", "self.")}
${methods(`${QUERIES} ${MODEL_QUERIES}`, `${RELATION}<self>`, "self.")}
${methods("_element", "self", "self.")}
${methods("reload", "self")}
${methods("_many", `${RELATION}<self>`)}
end
end
`;
