// Every framework and bridge. A new one is its own file and one line here.

import type { Framework } from "../model/framework.ts";

export const FRAMEWORKS: readonly Framework[] = [];
