// Tells tests, examples, generated and vendored code from a repository's own source.

import type { CodeRole } from "../model/graph.ts";
import type { Language } from "../model/language.ts";

const ROLES_BY_PATH: readonly (readonly [CodeRole, RegExp])[] = [
  ["vendored", /(^|\/)(vendor|vendored|_vendor|third[-_]?party|node_modules|bower_components|site-packages|Pods)\//],
  ["generated", /(^|\/)(__generated__|generated)(\/|\.\w+$)|[._](generated|gen|pb|pb2|pb2_grpc|g|designer)\.\w+$/i],
  [
    "test",
    /(^|\/)(tests?|__tests?__|__mocks__|spec|test[-_]?data|test[-_]?fixtures|fixtures|e2e|[\w.]+[-_.]tests?|tests?[-_]\w+)\//i,
  ],
  ["test", /(^|\/)(tests?|test_[^/]+|[^/]+[._-](tests?|spec|unittest|test-d))\.\w+$|[a-z]Tests?\//],
  ["example", /(^|\/)(_?examples?|samples?|demos?|bench|benches|benchmarks?|__benchmarks__|docs?|playground|fuzz)\//i],
];

/** Below one of these, folders are package names, such as `com/example`. */
const SOURCE_SET = /(^|\/)src\/\w*[mM]ain\//;
const BANNER_LENGTH = 1500;
const BANNER =
  /^[ \t]*(\/\/|\/?\*|#|--|<!--|;|%|"""|')[^\n]{0,120}?(@generated|\bdo not (edit|modify)\b[^\n]*generat|generated\b[^\n]*\bdo not (edit|modify)|<auto-?generated|\b(file|code|module) (is|was|has been) (auto-?|automatically )?generated\b|(?<=^\W*)(auto-?|automatically )?generated (by|from|file)\b)/im;

export function roleOfFile(path: string, text: string, language: Language | undefined): CodeRole {
  const sourceSet = SOURCE_SET.exec(path);
  const telling = sourceSet ? `${path.slice(0, sourceSet.index)}/` : path;
  const byPath = ROLES_BY_PATH.find(([, pattern]) => pattern.test(telling))?.[0];
  if (byPath === "vendored") return byPath;
  if (BANNER.test(text.slice(0, BANNER_LENGTH))) return "generated";
  return language?.roleOf?.(path) ?? byPath ?? "source";
}
