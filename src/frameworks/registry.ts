// Every framework and bridge. A new one is its own file and one line here.

import type { Framework } from "../model/framework.ts";
import { pathConstants } from "./constants.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";

export const FRAMEWORKS: readonly Framework[] = [pathConstants, express, fastapi];
