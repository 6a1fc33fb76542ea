// `spectra completions`: prints a shell's completion script, written from the commands' declarations.

import { defineCommand } from "./command.ts";
import { COMMANDS } from "./registry.ts";
import { script as bash } from "./shells/bash.ts";
import { script as fish } from "./shells/fish.ts";
import { outlineCommands } from "./shells/outline.ts";
import { script as powershell } from "./shells/powershell.ts";
import { script as zsh } from "./shells/zsh.ts";
import { print } from "./terminal.ts";

const SCRIPTS = { bash, zsh, fish, powershell } as const;

export const completions = defineCommand({
  summary: "Print the completion script for a shell",
  parameters: {
    shell: { type: "choice", choices: ["bash", "zsh", "fish", "powershell"], required: true, description: "The shell" },
  },
  async run({ shell }): Promise<void> {
    await print(SCRIPTS[shell](await outlineCommands(COMMANDS)));
  },
});
