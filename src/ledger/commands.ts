// Turns a shell command line and its exit status into events: the outcomes of its checks, and its writes to files.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { WRITING_COMMAND } from "../languages/checks.ts";
import type { LedgerEvent, Outcome, Verification } from "../model/ledger.ts";
import { commandsOf, HARMLESS, matchable, type Run, runsCheck, type ShellCommand } from "./command-line.ts";
import { checkIdentityOf, mayChangeFiles } from "./identity.ts";
import { pathInProject, pathsInProject } from "./privacy.ts";
import type { VariantOf } from "./variants.ts";

/** In the order in which they ran. */
export function eventsOfRun(root: string, run: Run, variantOf: VariantOf): LedgerEvent[] {
  const all = commandsOf(run);
  return all.flatMap((command, at): LedgerEvent[] => {
    const folder = pathInProject(root, run.cwd, command.folder);
    if (!runsCheck(command.words)) return editsOf(root, run, command, folder !== undefined);
    if (folder === undefined) return [];
    const identity = checkIdentityOf([command], all.slice(0, at), { root, folder, variantOf });
    const ending = { outcome: outcomeOf(run, command), exit_code: run.exitCode };
    return [{ type: "verification_observed", ...identity, ...ending, ...lostState(all.slice(at + 1)) }];
  });
}

/** For a line that a harness calls a check, whatever its programs are. */
export function verificationOfRun(root: string, run: Run, variantOf: VariantOf): Verification {
  const all = commandsOf(run);
  const named = all.filter(({ words }) => words.length > 0);
  const checks = named.filter(({ words }) => runsCheck(words));
  const acting = named.filter(({ words, isFed }) => !HARMLESS.test(words[0] ?? "") && !isFed);
  const commands = [checks, acting, named].find((list) => list.length > 0) ?? [];
  const folder = pathInProject(root, run.cwd, commands[0]?.folder ?? ".") ?? "";
  const others = all.filter((command) => !commands.includes(command));
  return {
    type: "verification_observed",
    ...checkIdentityOf(commands, others, { root, folder, variantOf }),
    // A line that is too long to follow is known by its text.
    ...(commands.length === 0 && { variant: variantOf(run.command) }),
    outcome: commands.length > 0 && commands.every(({ provesPass }) => provesPass) ? run.outcome : "unknown",
    exit_code: run.exitCode,
    ...lostState(all.slice(all.indexOf(commands.at(-1) as ShellCommand) + 1)),
  };
}

/** The tree is looked at once the whole line has ended, which is too late in `pytest && rm lib.py`. */
function lostState(later: readonly ShellCommand[]): Pick<Verification, "tree" | "branch"> {
  const switches = later.some(({ words }) => /^git (?:\S+ )*?(?:checkout|switch) (?!-[bBcC-] )/.test(matchable(words)));
  if (switches) return { tree: "", branch: "an unknown branch" };
  return later.some(mayChangeFiles) ? { tree: "" } : {};
}

function outcomeOf({ outcome }: Run, { provesPass, provesFailure, folder }: ShellCommand): Outcome {
  if (outcome === "passed") return provesPass ? "passed" : "unknown";
  return outcome === "failed" && provesFailure && existsSync(folder) ? "failed" : "unknown";
}

function editsOf(root: string, run: Run, command: ShellCommand, isInside: boolean): LedgerEvent[] {
  const { words, outputs, folder } = command;
  if (outcomeOf(run, command) === "failed") return [];
  const writesText = /^(?:cat|echo|printf)$/.test(words[0] ?? "") && !command.isFed;
  const rewrites = WRITING_COMMAND.test(matchable(words));
  const named = (writesText ? outputs : rewrites ? words.slice(1) : []).filter((word) => isFile(resolve(folder, word)));
  const paths = pathsInProject(root, folder, named);
  const isEdit = paths.length > 0 || (rewrites && isInside && named.length === 0);
  return isEdit ? [{ type: "edit_observed", paths }] : [];
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
