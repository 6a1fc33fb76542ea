// Python.

import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Header, Language } from "../../model/language.ts";
import { flagsIn, wordSet } from "../shared/words.ts";
import { dottedName, exportedNames, narrowing, readImportedNames } from "./expand.ts";
import { pythonModules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

const DECORATORS = [
  [/@staticmethod\b/, Flag.Static],
  [/@classmethod\b/, Flag.OnType],
  [/@(?:\w+\.)*\w*(?:property|lazyproperty|reify)\s/, Flag.Getter],
  [/@(?:\w+\.)?overload\s/, Flag.Overload],
] as const;

const ARITHMETIC = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "@": "matmul",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "lshift",
  ">>": "rshift",
};

/** With the built-in functions that do nothing but call a method of their argument. */
const OPERATORS = {
  ...Object.fromEntries([
    ...Object.entries(ARITHMETIC).flatMap(([sign, name]) => [
      [sign, `__${name}__`],
      [`${sign}=`, `__i${name}__ | __${name}__`],
      [`reflected ${sign}`, `__r${name}__`],
    ]),
    ..."len repr iter next hash abs reversed int float bytes".split(" ").map((name) => [name, `__${name}__`]),
  ]),
  "unary -": "__neg__",
  "unary +": "__pos__",
  "unary ~": "__invert__",
  "==": "__eq__",
  "!=": "__ne__ | __eq__",
  "<": "__lt__",
  "<=": "__le__",
  ">": "__gt__",
  ">=": "__ge__",
  str: "__str__ | __repr__",
  bool: "__bool__ | __len__",
  list: "__iter__ > __next__",
};

function flagsOf({ kind, name, text }: Header): number {
  const hidden = kind !== "file" && name.startsWith("_") ? Flag.Private : 0;
  const takesClass = name === "__new__" || name === "__init_subclass__" ? Flag.OnType : 0;
  return hidden | takesClass | (kind === "method" || kind === "function" ? flagsIn(text, DECORATORS) : 0);
}

export const python: Language = {
  id: "python",
  title: "Python",
  extensions: [".py", ".pyi"],
  interpreters: ["python", "python2", "python3"],
  reader: {
    grammar,
    query,
    expand: { importedNames: readImportedNames, narrowing, exportedNames, dottedName },
  },
  syntax: {
    keywords: { None: "nothing", Any: "unknown", Self: "selfType" },
    dynamicVariables: true,
    implicitMembers: "body",
    receiverIsFirstParameter: true,
    operators: OPERATORS,
    flagsOf,
    nodeTypes: {
      string: ["string"],
      adjacentStrings: ["concatenated_string"],
      interpolation: ["interpolation"],
      binary: ["binary_operator"],
      list: ["list", "tuple", "set", "list_comprehension", "set_comprehension", "list_splat"],
      record: ["dictionary"],
      entry: ["pair", "keyword_argument"],
      assignment: ["assignment", "augmented_assignment"],
    },
  },
  lookup: {
    family: "python",
    modules: pythonModules,
    prelude,
    forwardsTo: "_target",
    constructorName: "__init__",
    callOperator: "__call__",
    typesAreValues: true,
    commonMembers: wordSet(`
      add append appendleft clear close count debug decode difference discard encode endswith error exception exists extend
      find findall flush format group groups index info insert intersection isdigit join lower lstrip match open partition put
      read readline readlines remove replace resolve reverse rpartition rsplit rstrip search seek send sort split splitlines
      start startswith strip sub title union update upper wait warning write
    `),
  },
  roleOf: (path) => (path.endsWith("conftest.py") ? "test" : undefined),
};
