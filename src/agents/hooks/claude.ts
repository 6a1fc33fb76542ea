// Claude Code's hooks. A failed command has an event of its own, but the other event does not always mean success.

import type { Run } from "../../ledger/command-line.ts";
import { HOOK_DECLARATIONS } from "./declarations.ts";
import {
  additionalContext,
  type Dialect,
  endedWith,
  type Happening,
  idFrom,
  objectOf,
  observe,
  type Payload,
  specificOutput,
  textOrBlank,
  turnEvent,
} from "./host.ts";

export const claudeHooks: Dialect = {
  // Cursor runs Claude Code's hooks as well as its own.
  translate: (payload) => (payload.cursor_version ? undefined : observe("claude", payload, happening(payload))),
  inject: additionalContext,
  silence: "",
};

function happening(payload: Payload): Happening | undefined {
  const name = payload.hook_event_name;
  const tool = textOrBlank(payload.tool_name);
  const input = objectOf(payload.tool_input);
  if (name === "PreToolUse") {
    const matcher = HOOK_DECLARATIONS.claude.events.find(({ event }) => event === name)?.matcher as string;
    if (!new RegExp(matcher).test(tool)) return undefined;
    // No permission decision goes with it, so the user's own rules still apply.
    return { identify: (source) => specificOutput(payload, { updatedInput: { ...input, source } }) };
  }
  if (name !== "PostToolUse" && name !== "PostToolUseFailure") return turnEvent(payload, payload.prompt_id);
  const id = idFrom(payload.tool_use_id);
  if (tool === "Bash" || tool === "PowerShell") {
    const ending = name === "PostToolUse" ? completion(payload) : failure(payload);
    const mayHaveMoved = name === "PostToolUse";
    return { id, run: { command: textOrBlank(input.command), cwd: textOrBlank(payload.cwd), mayHaveMoved, ...ending } };
  }
  const isEdit = name === "PostToolUse" && ["Write", "Edit", "MultiEdit", "NotebookEdit"].includes(tool);
  return isEdit ? { id, edited: [textOrBlank(input.file_path ?? input.notebook_path)] } : undefined;
}

function completion({ tool_input, tool_response }: Payload): Pick<Run, "outcome" | "exitCode"> {
  const response = objectOf(tool_response);
  const stated = response.exit_code ?? response.exitCode;
  const isUnfinished = objectOf(tool_input).run_in_background || response.backgroundTaskId || response.interrupted;
  if (isUnfinished) return endedWith(undefined);
  // The host lets some statuses pass as harmless, and then does not say which it was.
  const isExcused = response.returnCodeInterpretation || response.exitMeaning;
  return endedWith(stated ?? (typeof response.stdout === "string" && !isExcused ? 0 : undefined));
}

function failure({ error, is_interrupt }: Payload): Pick<Run, "outcome" | "exitCode"> {
  const code = Number(/^Exit code (-?\d+)/.exec(textOrBlank(error))?.[1]);
  return endedWith(is_interrupt || code === 0 ? undefined : code);
}
