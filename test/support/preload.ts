// Runs before the tests, so that a project that one opens in its own process leaves no ledger in the user's home.

import { afterAll } from "bun:test";
import { fixture } from "./fixture.ts";

const place = fixture();
process.env.XDG_STATE_HOME = place.home;
afterAll(() => place[Symbol.dispose]());
