// The root fields of the operations in a GraphQL document. It reads tokens, since a script's template has no tree.

export interface RootField {
  /** `query`, `mutation` or `subscription`. */
  readonly root: string;
  readonly name: string;
  readonly position: number;
}

/** Comments, strings, a template's holes, spreads, directives and aliases are each one token, and so are passed over. */
const TOKEN = /#.*|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|\$\{[^}]*\}|\.\.\.\s*(?:on\s+)?\w*|@\w+|\w+\s*:|\w+|[{}()]/g;
const OPERATION = /^(?:query|mutation|subscription)$/;

export function rootFieldsIn(document: string): RootField[] {
  const fields: RootField[] = [];
  let [braces, parentheses] = [0, 0];
  /** The first word of the definition that is being read. */
  let keyword: string | undefined;
  for (const { 0: token, index } of document.matchAll(TOKEN)) {
    if (token === "(" || token === ")") parentheses += token === "(" ? 1 : -1;
    else if (parentheses > 0) continue;
    else if (token === "{") {
      keyword ??= "query";
      braces++;
    } else if (token === "}") {
      if (--braces === 0) keyword = undefined;
    } else if (/^\w+$/.test(token)) {
      keyword ??= token;
      if (braces === 1 && OPERATION.test(keyword)) fields.push({ root: keyword, name: token, position: index });
    }
  }
  return fields;
}
