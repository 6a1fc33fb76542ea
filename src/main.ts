// The router: loads one command and maps its outcome to an exit code (0 success, 1 failure, 2 bad usage).

import { version } from "../package.json";
import { parseArguments } from "./commands/arguments.ts";
import { COMMANDS } from "./commands/registry.ts";
import { print } from "./commands/terminal.ts";
import { UsageError } from "./model/errors.ts";
import { describeError, quote } from "./operations/messages.ts";

const HELP = ["--help", "-h", "help"];

let neverFails = false;
process.exit(await exitCodeOf(process.argv.slice(2)));

async function exitCodeOf(args: readonly string[]): Promise<number> {
  try {
    await route(args);
    return 0;
  } catch (error) {
    // The reader has all it wanted, as in `spectra export | head`.
    if ((error as NodeJS.ErrnoException | undefined)?.code === "EPIPE") return 0;
    console.warn("%s", `spectra: ${describeError(error)}`);
    if (neverFails) return 0;
    return error instanceof UsageError ? 2 : 1;
  }
}

async function route([name = "--help", ...args]: readonly string[]): Promise<void> {
  if (["--version", "-V", "-v"].includes(name)) return print(`spectra ${version}`);
  if (HELP.includes(name)) {
    if (args[0] !== undefined && !HELP.includes(args[0])) return route([args[0], "--help"]);
    return print(await (await import("./commands/help.ts")).overview());
  }
  const load = COMMANDS.get(name);
  if (load === undefined) {
    const problem = name.startsWith("-") ? "expected a command before" : "unknown command";
    throw new UsageError(`${problem} ${quote(name)}; see "spectra --help"`);
  }
  const command = await load();
  neverFails = command.neverFails === true;
  const values = parseArguments(name, command.parameters, args);
  return values === "help" ? print((await import("./commands/help.ts")).usage(name, command)) : command.run(values);
}
