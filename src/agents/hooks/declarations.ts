// The hooks that each host must be given, as data for the installer. Every event runs the same command.

export type HookHost = "claude" | "codex" | "gemini" | "cursor";

export interface HookDeclaration {
  /** What follows the executable's path. */
  readonly args: readonly string[];
  /** `grouped`: `{event: [{matcher, hooks: [{type, command, timeout}]}]}`. `flat`: `{event: [{command, timeout, matcher}]}`. */
  readonly shape: "grouped" | "flat";
  /** In the host's own unit. */
  readonly timeout: number;
  /** `partial` where the ledger cannot be shown before each prompt. */
  readonly coverage: "full" | "partial";
  readonly events: readonly HookEvent[];
}

export interface HookEvent {
  readonly event: string;
  /** Absent where every occurrence is wanted. */
  readonly matcher?: string;
}

export const HOOK_DECLARATIONS: Readonly<Record<HookHost, HookDeclaration>> = {
  claude: {
    args: ["hook", "--agent", "claude"],
    shape: "grouped",
    timeout: 10,
    coverage: "full",
    events: [
      { event: "SessionStart" },
      { event: "UserPromptSubmit" },
      { event: "SubagentStart" },
      { event: "PreToolUse", matcher: "^mcp__.+__spectra_(context|brief)$" },
      { event: "PermissionRequest" },
      { event: "PostToolUse", matcher: "^(Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit)$" },
      { event: "PostToolUseFailure", matcher: "^(Bash|PowerShell)$" },
      { event: "PreCompact" },
      { event: "Stop" },
    ],
  },
  codex: {
    args: ["hook", "--agent", "codex"],
    shape: "grouped",
    timeout: 10,
    coverage: "full",
    events: [
      { event: "SessionStart" },
      { event: "UserPromptSubmit" },
      { event: "SubagentStart" },
      { event: "PermissionRequest" },
      { event: "PostToolUse", matcher: "^(Bash|apply_patch)$" },
      { event: "PreCompact" },
      { event: "Stop" },
    ],
  },
  gemini: {
    args: ["hook", "--agent", "gemini"],
    shape: "grouped",
    timeout: 10_000,
    coverage: "full",
    events: [
      { event: "SessionStart" },
      { event: "BeforeAgent" },
      { event: "Notification" },
      { event: "AfterTool", matcher: "^(run_shell_command|write_file|replace)$" },
      // `auto` fires before every model call, whether or not anything is compressed.
      { event: "PreCompress", matcher: "manual" },
      { event: "AfterAgent" },
    ],
  },
  cursor: {
    args: ["hook", "--agent", "cursor"],
    shape: "flat",
    timeout: 10,
    coverage: "partial",
    events: [
      { event: "sessionStart" },
      { event: "afterFileEdit" },
      { event: "postToolUse", matcher: "Shell" },
      { event: "postToolUseFailure", matcher: "Shell" },
      { event: "preCompact" },
      { event: "stop" },
    ],
  },
};
