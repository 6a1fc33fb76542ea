// `spectra serve --mcp`: the server that agents start.

import { UsageError } from "../model/errors.ts";
import { defineCommand, PATH_FLAG } from "./command.ts";

export const serve = defineCommand({
  summary: "Serve agents over the Model Context Protocol, on stdin and stdout",
  parameters: {
    mcp: { type: "boolean", default: false, description: "Speak the Model Context Protocol (required)" },
    projectPath: { ...PATH_FLAG, description: "The project of calls that name none (default: the client's folder)" },
  },
  async run({ mcp, projectPath }): Promise<void> {
    // A server starts its parse workers this way, with a channel to itself.
    if (!mcp && process.send) return (await import("../sync/workers/worker-process.ts")).serveParent();
    if (!mcp) throw new UsageError('name the protocol: "spectra serve --mcp"');
    await (await import("../mcp/server.ts")).serveMcp(projectPath);
  },
});
