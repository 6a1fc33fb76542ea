// Names a check. Two commands are the same check only if nothing in their lines that could change the outcome differs.
// What is shown is short and blanked, so whatever it leaves out goes into a variant.

import { WRITING_COMMAND } from "../languages/checks.ts";
import type { Verification } from "../model/ledger.ts";
import { pathFrom } from "../project/paths.ts";
import { matchable, runsCheck, SHELL_ASSIGNMENT, type ShellCommand, UNKNOWN_FOLDER } from "./command-line.ts";
import { cleanText } from "./privacy.ts";
import type { VariantOf } from "./variants.ts";

export interface Naming {
  readonly root: string;
  /** As it is shown. */
  readonly folder: string;
  readonly variantOf: VariantOf;
}

/** `others` are the commands of the line that could have had a say in the outcome of `commands`. */
export function checkIdentityOf(
  commands: readonly ShellCommand[],
  others: readonly ShellCommand[],
  { root, folder, variantOf }: Naming,
): Pick<Verification, "command" | "folder" | "setup" | "variant"> {
  const setup = others.filter((other) =>
    isSetup(
      other,
      commands.some(({ isFed }) => isFed),
    ),
  );
  const command = cleanText(commands.map(written).join(" && ") || "(a command)", MAX_COMMAND);
  const exact = [...setup, ...commands].map(({ folder, spelling }) => [pathFrom(root, folder), spelling] as const);
  const [[place, words] = [folder, []], ...more] = exact;
  const isAllShown =
    more.length === 0 &&
    place === folder &&
    command === words.map(quoted).join(" ") &&
    !words.some((word) => /["']/.test(word));
  return {
    command,
    folder: folder || undefined,
    setup: cleanText([...new Set(setup.map(summaryOf))].join(", "), MAX_SETUP) || undefined,
    variant: isAllShown ? undefined : variantOf(JSON.stringify(exact)),
  };
}

/** Whether the command could have changed a file that a check before it had read. */
export function mayChangeFiles({ words, outputs }: ShellCommand): boolean {
  if (runsCheck(words)) return words.some((word) => /^(?:--fix\S*|--write|--apply|-u|--update\S*)$/.test(word));
  if (outputs.some((output) => !/^\/(?:dev|tmp)\/|\.(?:log|out)$/.test(output))) return true;
  return words.length > 0 && !LOOKS.test(matchable(words)) && !SETS_SHELL.test(words[0] as string);
}

const MAX_COMMAND = 100;
const MAX_SETUP = 60;
/** Commands that leave the files and the environment as they are. */
const LOOKS =
  /^(?:cd|pushd|popd|pwd|echo|printf|true|:|sleep|date|clear|ls|cat|tee|head|tail|wc|grep|rg|which|git (?:status|diff|log|show|add|commit|push|tag|fetch|rev-parse)) /;
const SETS_SHELL = /^(?:export|unset|set|source|\.|exit)$/;

/** Edits and other checks are not: the first show in the state of the tree, and the second stand for themselves. */
function isSetup(command: ShellCommand, isFed: boolean): boolean {
  const { words, folder, feeds } = command;
  if (words.length === 0) return command.prefix.length > 0;
  if (feeds && isFed) return true;
  // Settings that the state of the tree is unlikely to cover.
  if (command.outputs.some((file) => /^(?:\/(?!dev\/)|~)|(?:^|\/)\.env/.test(file)) && !runsCheck(words)) return true;
  if (folder.includes(UNKNOWN_FOLDER) && /^(?:cd|pushd)$/.test(words[0] as string)) return true;
  if (words[0] === "set") return !/^set(?: [-+][eux]*(?:o pipefail)?)*$/.test(words.join(" "));
  const text = matchable(words);
  return !LOOKS.test(text) && !runsCheck(words) && !WRITING_COMMAND.test(text);
}

/** No argument is kept but the names of variables and of a file that is read in. */
function summaryOf({ prefix, words: [program, ...rest] }: ShellCommand): string {
  const names = (words: readonly string[]): string[] => words.flatMap((word) => /^(?:\$env:)?\w+/.exec(word) ?? []);
  if (program === undefined) return `setting ${names(prefix.filter((word) => SHELL_ASSIGNMENT.test(word))).join(" ")}`;
  if (program === "export" || program === "unset") return [program, ...names(rest)].join(" ");
  if (program === "source" || program === ".") return `source ${rest[0] ?? ""}`;
  return /^[\w./-]+$/.test(program) ? program : "...";
}

/** An argument of several lines, or one that holds a program, is a body and is not kept. */
function written({ prefix, words }: ShellCommand): string {
  const all = [...prefix, ...words];
  const show = (word: string, at: number): string => {
    const isProse = /\s/.test(word) && (word.length > 60 || /^(?:-[ec]|--eval|-Command)$/.test(all[at - 1] ?? ""));
    return isProse || /[\n;{(]/.test(word) ? "..." : quoted(word);
  };
  return all.map(show).join(" ");
}

function quoted(word: string): string {
  if (!/[\s|&]|^$/.test(word)) return word;
  return word.replace(/^((?:[\w.-]+=)?)(.*)$/s, (_, name, value) => `${name}"${value.replaceAll('"', "'")}"`);
}
