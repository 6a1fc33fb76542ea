// After `const emit = useEmit()`, a call of `emit` most likely runs a function that is written in the hook.

import type { Framework } from "../../model/framework.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { textOfFile } from "../shared/written.ts";

export const hookResults: Framework = {
  id: "hook-results",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) => calledResultsIn(text).size > 0,
  read(file) {
    const names = calledResultsIn(textOfFile(file));
    for (const call of file.callsNamed((name) => names.has(name))) {
      const origin = call.receiver ? undefined : file.originOf(call.callee);
      const hook = origin?.kind === "local" && origin.value ? file.callAt(origin.value) : undefined;
      // The function that calls the hook has its edge already.
      if (hook && file.symbolAround(hook.start) !== file.symbolAround(call.start))
        file.send({ kind: "callback", to: { of: file.calleeOf(hook) }, isGuess: true }, call.namePosition);
    }
  },
};

const RESULT = /const (\w+) = use(?!Callback|Navigate|Dispatch|Ref|Memo)[A-Z]\w*\(/g;
const MAX_RESULTS = 64;

function calledResultsIn(text: string): Set<string> {
  const names = new Set(Array.from(text.matchAll(RESULT), ([, name]) => name as string));
  return new Set([...names].slice(0, MAX_RESULTS).filter((name) => text.includes(`${name}(`)));
}
