// Where an `#include` leads. Search paths are in the build system, so a header is found by the end of its path.

import type { ModuleRules } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { fileTarget } from "../shared/files.ts";
import { joinPath, nearestGroup } from "../shared/paths.ts";
import { wordSet } from "../shared/words.ts";

/** In angle brackets these mean the system's header, whatever else has the name. */
const SYSTEM_HEADERS = wordSet(`
  assert.h ctype.h dirent.h endian.h errno.h fcntl.h features.h float.h getopt.h inttypes.h io.h limits.h locale.h malloc.h math.h
  memory.h netdb.h poll.h process.h pthread.h regex.h sched.h search.h semaphore.h signal.h stdarg.h stdbool.h stddef.h stdint.h
  stdio.h stdlib.h string.h strings.h syslog.h termios.h threads.h time.h unistd.h wchar.h windows.h
`);
const SYSTEM_FOLDER = /^(?:sys|arpa|netinet)\//;

/** A specifier is `"path` or `<path`; the empty one is the global namespace. */
export const includes: ModuleRules = {
  locate(specifier, { path: from }, tree) {
    if (specifier === "") return { namespace: "" };
    const written = specifier.slice(1).replaceAll("\\", "/");
    const isAngled = specifier[0] === "<";
    const isSystem = isAngled && (SYSTEM_HEADERS.has(written) || SYSTEM_FOLDER.test(written));
    const beside = joinPath(folderOf(from), written);
    if (!isAngled && tree.has(beside)) return { path: beside };
    if (isSystem) return undefined;
    const ending = `/${written.replace(/^(?:\.\.?\/)+/, "")}`;
    const namesakes = tree.named(fileNameOf(written)).filter((path) => path !== from);
    const matching = namesakes.filter((path) => `/${path}`.endsWith(ending));
    // A framework's headers are included as `<Framework/Name.h>` wherever they lie in its folder.
    const framework = `/${folderOf(written)}/`;
    const candidates = matching.length > 0 ? matching : namesakes.filter((path) => `/${path}`.includes(framework));
    return fileTarget(nearest(candidates, from, ending));
  },
  seesPrivate: () => true,
};

/** The one header in the closest folder that has any, or the one that a usual search path gives. */
function nearest(paths: readonly string[], from: string, ending: string): string | undefined {
  const [folder, inside] = nearestGroup(paths, from);
  if (inside.length <= 1) return inside[0];
  return ["", "include", "src"].map((root) => joinPath(folder, root, ending)).find((path) => inside.includes(path));
}
