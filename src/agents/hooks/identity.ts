// Decides whose context window an MCP call belongs to. A model does not know, so its own word does not count.

import { textOrBlank } from "./host.ts";

/** The source to deliver deltas to. Undefined where sub-agents or compaction cannot be told, so all is sent. */
export function callerOf(client: string | undefined, meta: Readonly<Record<string, unknown>>, given: unknown): unknown {
  if (client === "codex-mcp-client") {
    // The window's id names the thread, which a sub-agent has to itself, and counts its compactions.
    const [sessionId, scope] = [textOrBlank(meta.sessionId), textOrBlank(meta.windowId)];
    return sessionId && scope ? { harness: "codex", sessionId, scope } : undefined;
  }
  // Only the hook sets a scope.
  if (client === "claude-code") return (given as { scope?: unknown } | undefined)?.scope ? given : undefined;
  return AGENT_HOSTS.test(client ?? "") ? undefined : given;
}

/** Clients whose arguments a model writes and no hook vouches for. */
const AGENT_HOSTS = /gemini|cursor|opencode|claude|copilot|visual studio|antigravity|kiro|windsurf|devin|hermes|^zed/i;
