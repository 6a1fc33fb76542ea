// What the speed benchmark sends to `spectra hook` and `spectra lifecycle`: one payload for each event of each host.

import { join } from "node:path";
import { HOOK_DECLARATIONS, type HookHost } from "../../src/agents/hooks/declarations.ts";
import type { Subjects } from "./contenders.ts";

export interface HookCall {
  readonly host: string;
  readonly event: string;
  readonly payload: object;
  /** The answer must name the edited file. */
  readonly recalls: boolean;
}

/** Each host's event after an edit, and those whose answer reaches the model. */
const EVENTS: Readonly<Record<HookHost, { readonly edit: string; readonly answers: RegExp }>> = {
  claude: { edit: "PostToolUse", answers: /Start$|^UserPromptSubmit$/ },
  codex: { edit: "PostToolUse", answers: /Start$|^UserPromptSubmit$/ },
  gemini: { edit: "AfterTool", answers: /^(SessionStart|BeforeAgent)$/ },
  cursor: { edit: "afterFileEdit", answers: /^sessionStart$/ },
};

/** A host's edit comes first. Each call has a session of its own, so that none is a repeat with nothing to say. */
export function hookCalls(cwd: string, { file, query }: Subjects, turn: string): HookCall[] {
  const file_path = join(cwd, file);
  const check = { tool_input: { command: "make test" }, error: "Exit code 1", failure_type: "error" };
  const details: Readonly<Record<string, object>> = {
    "claude PostToolUse": { tool_name: "Edit", tool_input: { file_path } },
    "claude PostToolUseFailure": { tool_name: "Bash", ...check },
    "claude PreToolUse": { tool_name: "mcp__spectra__spectra_context", tool_input: { query } },
    "codex PostToolUse": { tool_name: "apply_patch", tool_input: { command: `*** Update File: ${file}` } },
    "gemini AfterTool": { tool_name: "replace", tool_input: { file_path } },
    "gemini Notification": { notification_type: "ToolPermission", details: { type: "exec" } },
    "gemini PreCompress": { trigger: "manual" },
    "cursor afterFileEdit": { file_path },
    "cursor postToolUse": { tool_name: "Shell", tool_output: { exitCode: 0 }, ...check },
    "cursor postToolUseFailure": { tool_name: "Shell", ...check },
  };
  return Object.entries(EVENTS).flatMap(([host, { edit, answers }]) => {
    const events = new Set([edit, ...HOOK_DECLARATIONS[host as HookHost].events.map(({ event }) => event)]);
    return [...events].map((event) => {
      const common = { hook_event_name: event, session_id: `${turn}-${event}`, cwd, prompt: query };
      return { host, event, payload: { ...common, ...details[`${host} ${event}`] }, recalls: answers.test(event) };
    });
  });
}

export function envelope(cwd: string, id: string): string {
  const source = { harness: "speed", session_id: id, event_id: id };
  return JSON.stringify({ version: 1, source, cwd, event: { type: "context_requested" } });
}
