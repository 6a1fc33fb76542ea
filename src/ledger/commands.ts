// Finds the checks and the file writes in a shell command line, and what its exit status proves about each check.
// Whatever is not proven is unknown: a failure must never be recorded as a pass.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CHECK_COMMAND, IDLE_OPTION, RUNNER, WRITING_COMMAND } from "../languages/checks.ts";
import type { LedgerEvent, Outcome, Verification } from "../model/ledger.ts";
import { expandHome } from "../project/settings.ts";
import { cleanCommand, pathInProject, pathsInProject } from "./privacy.ts";
import { parseShell, type Step } from "./shell.ts";

export interface Run {
  readonly command: string;
  readonly cwd: string;
  /** `cwd` may be where the line's own `cd` has left the shell. */
  readonly mayHaveMoved?: boolean;
  /** How the whole line ended. */
  readonly outcome: Outcome;
  readonly exitCode?: number;
}

/** In the order in which they ran. */
export function eventsOfRun(root: string, run: Run): LedgerEvent[] {
  return commandsOf(run).flatMap((command): LedgerEvent[] => {
    const folder = pathInProject(root, run.cwd, command.folder);
    const check = checkIn(command.words);
    if (check === undefined) return editsOf(root, run, command, folder !== undefined);
    return folder === undefined ? [] : [verification(check, folder, outcomeOf(run, command), run)];
  });
}

/** For a line that a harness calls a check, whatever its programs are. */
export function verificationOfRun(root: string, run: Run): Verification {
  const all = commandsOf(run).filter(({ words }) => words.length > 0);
  const checks = all.filter(({ words }) => checkIn(words) !== undefined);
  const acting = all.filter(({ words, isFed }) => !HARMLESS.test(words[0] ?? "") && !isFed);
  const commands = [checks, acting, all].find((list) => list.length > 0) ?? [];
  const isProven = commands.every(({ provesPass }) => provesPass);
  const outcome = isProven ? run.outcome : "unknown";
  const text = commands.map(({ words }) => checkIn(words) ?? written(words)).join(" && ") || "(a command)";
  return verification(text, pathInProject(root, run.cwd, commands[0]?.folder ?? ".") ?? "", outcome, run);
}

interface Command {
  /** Without leading assignments and keywords. */
  readonly words: readonly string[];
  readonly outputs: readonly string[];
  readonly folder: string;
  /** It reads another command's output. */
  readonly isFed: boolean;
  /** If the line succeeded, this ran and succeeded. */
  readonly provesPass: boolean;
  /** If the line failed, this did. */
  readonly provesFailure: boolean;
}

type Context = Pick<Command, "folder" | "provesPass" | "provesFailure">;

const MAX_LINE = 1024 * 1024;
const MAX_STEPS = 200;
/** Of a command, and of those, the ones that say what it is. */
const MAX_WORDS = 256;
const TELLING_WORDS = 24;
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|for|do|done|case|esac|function|[{}!])$/;
const ASSIGNMENT = /^(?:\w+\+?=|\$env:)/;
/** Commands that do not fail in practice. */
const HARMLESS = /^(?:cd|pushd|popd|echo|printf|export|unset|set|pwd|true|:|mkdir|sleep|source|\.|)$/;
const FILTER = /^(?:tee|tail|cat)$/;
/** After one of these the line may end, or end otherwise, without a say from what follows. */
const ESCAPE = /^(?:exit|return|trap|exec|eval|alias)$/;

function commandsOf(run: Run): Command[] {
  if (run.command.length > MAX_LINE) return [];
  return walk(parseShell(run.command), { folder: run.cwd, provesPass: true, provesFailure: true }, run, "");
}

function walk(steps: readonly Step[], outer: Context, run: Run, shellOptions: string): Command[] {
  if (steps.length > MAX_STEPS) return [];
  const isPlain = !steps.some(({ words }) => KEYWORD.test(words[0] ?? ""));
  let { folder } = outer;
  let options = shellOptions;
  return steps.flatMap((step, at): Command[] => {
    const start = step.words.findIndex((word) => !KEYWORD.test(word) && !ASSIGNMENT.test(word));
    const words = start < 0 ? [] : step.words.slice(start, start + MAX_WORDS);
    // An option that may not have been set counts as one that has been turned off.
    if (words[0] === "set") options += ` ${isCertain(steps, at) ? "" : "+ "}${words.slice(1).join(" ")}`;
    if (words[0] === "cd" || words[0] === "pushd") folder = changeFolder(folder, words.at(-1) as string, run);
    if (words[0] === "popd") folder = outer.folder;
    const proof = isPlain ? proofFor(steps, at, options) : undefined;
    const context = {
      folder,
      provesPass: outer.provesPass && proof?.provesPass === true,
      provesFailure: outer.provesFailure && proof?.provesFailure === true,
    };
    if (step.group) return walk(step.group, context, run, options);
    const script = words.findIndex((word) => /^-[a-z]*c$/.test(word)) + 1;
    const shell =
      script > 0 && script < words.length ? words.findIndex((word) => /(?:^|\/)(?:ba|z|da)?sh$/.test(word)) : -1;
    if (shell >= 0 && shell < script && isOnlyRunners(words.slice(0, shell))) {
      return walk(parseShell(words[script] as string), context, run, words.slice(shell + 1, script).join(" "));
    }
    return [{ ...context, words, outputs: step.outputs, isFed: steps[at - 1]?.next === "|" }];
  });
}

function proofFor(steps: readonly Step[], at: number, options: string): Omit<Context, "folder"> {
  const failsInPipes = /(?:^| )-[a-z]*o pipefail/.test(options) && !options.includes("+");
  const endsList = ({ next }: Step): boolean => next === ";" || next === "&";
  const start = steps.findLastIndex((step, index) => index < at && endsList(step)) + 1;
  const end = steps.findIndex((step, index) => index >= at && endsList(step)) + 1 || steps.length;
  const head = steps.findLastIndex((step, index) => index < at && step.next !== "|");
  const rest = steps.slice(at, end);
  // `set -e` proves no pass: it has no effect where a host wraps the line in an `&&` of its own.
  const mayStopEarly = /(?:^| )(?:-[a-z]*e|errexit)/.test(options);
  const reachesEnd =
    end === steps.length &&
    rest.every(({ next }) => next !== "||" && next !== "&") &&
    (rest[0]?.next !== "|" || failsInPipes) &&
    !steps.slice(0, at).some(({ words }) => ESCAPE.test(words[0] ?? ""));
  const cannotFail = ({ words, group }: Step): boolean => {
    const program = words.find((word) => !ASSIGNMENT.test(word)) ?? "";
    return group === undefined && (HARMLESS.test(program) || FILTER.test(program));
  };
  const rivals = mayStopEarly ? steps : steps.slice(start, end);
  return {
    provesPass: reachesEnd && steps[head]?.next !== "||",
    provesFailure: reachesEnd && rivals.every((step) => step === steps[at] || cannotFail(step)),
  };
}

/** Whether the step runs, and in the line's own shell. */
function isCertain(steps: readonly Step[], at: number): boolean {
  const follows = ({ words, next }: Step): boolean => next === ";" || (next === "&&" && HARMLESS.test(words[0] ?? "("));
  return steps.slice(0, at + 1).every(follows);
}

function changeFolder(from: string, target: string, { cwd, mayHaveMoved }: Run): string {
  const path = target.replace(/^(?:cd$|\$HOME\b|\$\{HOME\})/, "~");
  // A pass in a folder that is not known must not replace a failure in a known one.
  if (/[$`]|^-$/.test(path)) return resolve(from, "an unknown folder");
  const to = resolve(from, expandHome(path));
  const hasMoved = mayHaveMoved && from === cwd && (/^[./]+$/.test(target) || !existsSync(to));
  return hasMoved ? cwd : to;
}

function outcomeOf({ outcome }: Run, { provesPass, provesFailure, folder }: Command): Outcome {
  if (outcome === "passed") return provesPass ? "passed" : "unknown";
  return outcome === "failed" && provesFailure && existsSync(folder) ? "failed" : "unknown";
}

function verification(text: string, folder: string, outcome: Outcome, { exitCode }: Run): Verification {
  const place = folder === "" ? {} : { folder };
  return { type: "verification_observed", ...cleanCommand(text), ...place, outcome, exit_code: exitCode };
}

/** The check that `words` run, without its runners. */
function checkIn(words: readonly string[]): string | undefined {
  for (let rest: readonly string[] | undefined = words; rest !== undefined; rest = afterRunner(rest)) {
    const text = matchable(rest);
    if (CHECK_COMMAND.test(text)) return IDLE_OPTION.test(text) ? undefined : written(rest);
  }
  return undefined;
}

function afterRunner(words: readonly string[]): readonly string[] | undefined {
  const runner = RUNNER.exec(matchable(words))?.[0];
  if (runner === undefined) return undefined;
  const rest = words.slice(runner.split(" ").length - 1);
  const start = rest.findIndex((word) => !ASSIGNMENT.test(word));
  return start < 0 ? [] : rest.slice(start);
}

function isOnlyRunners(words: readonly string[] | undefined): boolean {
  return words !== undefined && (words.length === 0 || isOnlyRunners(afterRunner(words)));
}

function matchable([program = "", ...rest]: readonly string[]): string {
  const name = (program.split(/[/\\]/).at(-1) ?? "").replace(/\.(?:exe|cmd)$|(?<=w)\.bat$|(?<=.)@.*/, "");
  return `${[name, ...rest.slice(0, TELLING_WORDS)].map((word) => word.slice(0, 200).replace(/\s|^$/g, "_")).join(" ")} `;
}

/** An argument of several lines, or one that holds a program, is a body and is not kept. */
function written(words: readonly string[]): string {
  const show = (word: string, at: number): string => {
    const isProse = /\s/.test(word) && (word.length > 60 || /^(?:-[ec]|--eval|-Command)$/.test(words[at - 1] ?? ""));
    if (isProse || /[\n;{(]/.test(word)) return `...${Bun.hash.xxHash32(word) & 0xfff}`;
    return /[\s|&]|^$/.test(word)
      ? word.replace(/^((?:[\w.-]+=)?)(.*)$/, (_, name, value) => `${name}"${value.replaceAll('"', "'")}"`)
      : word;
  };
  return words.map(show).join(" ");
}

function editsOf(root: string, run: Run, command: Command, isInside: boolean): LedgerEvent[] {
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
