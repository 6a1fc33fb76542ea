// Gemini CLI's hooks. A command's status is in lines after its output, and a failed edit is reported like any other.

import { resolve } from "node:path";
import {
  additionalContext,
  type Dialect,
  endedWith,
  type Happening,
  idFrom,
  objectOf,
  observe,
  type Payload,
  textOrBlank,
} from "./host.ts";
import { LONGEST_TAIL, tailOf } from "./transcript.ts";

export const geminiHooks: Dialect = {
  translate(payload) {
    const observation = observe("gemini", payload, happening(payload));
    if (!observation?.canInject) return observation;
    return { ...observation, source: { ...observation.source, scope: lastCompression(payload) } };
  },
  inject: additionalContext,
  silence: "",
};

/** The client writes this reply after each summary. */
export const AFTER_SUMMARY = "Got it. Thanks for the additional context!";

/** Names the context window by where it begins in the transcript, since no hook marks an automatic compression. */
function lastCompression({ transcript_path }: Payload): string {
  const { bytes, start } = tailOf(textOrBlank(transcript_path), LONGEST_TAIL);
  const at = bytes.lastIndexOf(AFTER_SUMMARY);
  return at < 0 ? "" : String(start + at);
}

function happening(payload: Payload): Happening | undefined {
  // Calls have no ids, and parallel ones may share a millisecond.
  const id = idFrom(payload.timestamp, payload.tool_name, payload.tool_input);
  switch (payload.hook_event_name) {
    case "SessionStart":
      // After /clear, this hook's text is dropped, and a resumed session has lost what hooks added to it.
      return { canInject: payload.source !== "clear", forgets: true };
    case "BeforeAgent":
      return { id, canInject: true, event: { type: "context_requested" } };
    case "Notification":
      if (payload.notification_type !== "ToolPermission") return undefined;
      return { id, event: { type: "authorization_requested", action: textOrBlank(objectOf(payload.details).type) } };
    case "AfterTool":
      return afterTool(payload, id);
    case "PreCompress":
      return payload.trigger === "manual" ? { forgets: true } : undefined;
    case "AfterAgent":
      return { id, event: { type: "turn_finished", outcome: "completed" } };
    default:
      return undefined;
  }
}

function afterTool(payload: Payload, id: Happening["id"]): Happening | undefined {
  const input = objectOf(payload.tool_input);
  const response = objectOf(payload.tool_response);
  if (payload.tool_name === "run_shell_command") {
    const code = exitCodeIn(textOrBlank(response.llmContent));
    const isDoubtful = input.is_background || (response.error && code === 0);
    const cwd = resolve(textOrBlank(payload.cwd), textOrBlank(input.dir_path));
    return { id, run: { command: textOrBlank(input.command), cwd, ...endedWith(isDoubtful ? undefined : code) } };
  }
  if (response.error || (payload.tool_name !== "write_file" && payload.tool_name !== "replace")) return undefined;
  return { id, edited: [textOrBlank(objectOf(response.returnDisplay).filePath ?? input.file_path)] };
}

/** Read from the end, since output can imitate these lines. Only the whole frame without a status means success. */
function exitCodeIn(content: string): number | undefined {
  const text = content.replace(/^<untrusted_context>\n/, "").replace(/\n<\/untrusted_context>\s*$/, "");
  if (!text.startsWith("Output: ")) return undefined;
  const lines = text.slice(-4096).split("\n");
  const take = (pattern: RegExp): string | undefined => (pattern.test(lines.at(-1) ?? "") ? lines.pop() : undefined);
  const isWhole = take(/^Process Group PGID: \d+$/);
  take(/^Background PIDs: /);
  const signal = take(/^Signal: /);
  const status = take(/^Exit Code: -?\d+$/);
  const code = Number(status?.slice("Exit Code: ".length));
  return code || (isWhole && !signal && !status ? 0 : undefined);
}
