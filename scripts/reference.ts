// Writes docs/reference.md from the declarations of every command and operation.

import { join } from "node:path";
import { options, synopsis } from "../src/commands/help.ts";
import { COMMANDS } from "../src/commands/registry.ts";
import { OPERATIONS } from "../src/operations/registry.ts";

export const REFERENCE_PATH = join(import.meta.dir, "../docs/reference.md");

export async function renderReference(): Promise<string> {
  const sections = await Promise.all([...COMMANDS.keys()].map(renderCommand));
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

const INTRODUCTION = `# Reference

\`bun scripts/reference.ts\` writes this page from the declarations in the source.

The MCP server advertises only \`spectra_context\` unless \`SPECTRA_MCP_TOOLS\` is \`all\` or a comma-separated list of
short names, such as \`context,callers,changes\`. Tools take their parameters in camelCase or snake_case. Commands exit
with 0 on success (no match included), 1 on failure and 2 on bad usage.`;

async function renderCommand(name: string): Promise<string> {
  const command = await COMMANDS.get(name)?.();
  if (command === undefined) throw new Error(`no command ${name}`);
  const operation = await OPERATIONS[name]?.();
  const keys = Object.keys(command.parameters);
  const rows = options(command).map(([written, explanation], at) => {
    const key = keys[at] as string;
    const declared = operation?.parameters[key];
    const isOfTool = key === "projectPath" || (declared !== undefined && !declared.commandOnly);
    return row([`\`${written}\``, ...(operation ? [isOfTool ? `\`${key}\`` : ""] : []), explanation]);
  });
  const titles = ["Command line", ...(operation ? ["Tool"] : []), "Meaning"];
  return [
    `## ${name}`,
    `${command.summary}.${operation ? ` MCP tool: \`spectra_${name}\`.` : ""}`,
    `\`\`\`\n${synopsis(name, command)}\n\`\`\``,
    ...(rows.length > 0 ? [[row(titles), `${"|---".repeat(titles.length)}|`, ...rows].join("\n")] : []),
  ].join("\n\n");
}

function row(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

if (import.meta.main) await Bun.write(REFERENCE_PATH, await renderReference());
