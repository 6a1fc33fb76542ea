// The completion scripts, in each real shell that this machine has.

import { describe, expect, test } from "bun:test";
import { fixture } from "./support/fixture.ts";
import { runAsync } from "./support/release.ts";

/** Each prints, for every line of `lines`, what the shell offers at its end and then `#`. */
const DRIVERS = {
  bash: [
    "bash",
    "-c",
    `source ./script
    while IFS= read -r line; do
      read -ra COMP_WORDS <<<"\${line//=/ = }"
      [[ $line == *" " ]] && COMP_WORDS+=("")
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      _spectra
      printf '%s\\n' "\${COMPREPLY[@]}" '#'
    done <lines`,
  ],
  // Zsh completes only on a terminal. The wrapper of compadd records what matches.
  zsh: [
    "zsh",
    "-fc",
    `zmodload zsh/zpty
    print -r -- 'autoload -U compinit; compinit -uD; source ./script
      compadd() {
        if (( \${@[(I)-[ODA]]} == 0 )); then local -a found; builtin compadd -O found "$@"; print -l -- $found >>offers; fi
        builtin compadd "$@"
      }
      probe() { zle complete-word; print "#" >>offers; BUFFER="print done-\\$((1+1))"; zle accept-line }
      zle -N probe; bindkey "^T" probe; unsetopt autolist; print ready-$((1+1))' >setup
    zpty shell zsh -fi
    zpty -w shell 'source ./setup'
    zpty -r shell output '*ready-2*'
    for line in "\${(@f)$(<lines)}"; do zpty -wn shell "$line"$'\\C-t'; zpty -r shell output '*done-2*'; done
    zpty -d shell
    cat offers`,
  ],
  fish: ["fish", "--no-config", "-c", "source script; for line in (cat lines); complete -C $line; echo '#'; end"],
  powershell: [
    "pwsh",
    "-NoProfile",
    "-Command",
    `Get-Content -Raw script | Invoke-Expression
    foreach ($line in Get-Content lines) { (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText; '#' }`,
  ],
};

const CASES = {
  "spectra compl": ["completions"],
  "spectra --vers": ["--version"],
  "spectra completions ": ["bash", "fish", "powershell", "zsh"],
  "spectra context --token-b": ["--token-budget"],
  "spectra context --intent fl": ["flow"],
  "spectra ledger --limit 5 --json ex": ["export"],
  "spectra ledger show ex": [],
  "spectra sync --path sho": ["shop"],
};

describe.each(Object.entries(DRIVERS))("%s", (shell, command) => {
  const isMissing = Bun.which(command[0]) === null || (process.platform === "win32" && shell !== "powershell");

  test.skipIf(isMissing)("offers commands, flags, choices and folders", async () => {
    using project = fixture("//- /shop/a.py\n").write("lines", `${Object.keys(CASES).join("\n")}\n`);
    project.write("script", project.run(["completions", shell]).stdout);
    const env = { TERM: "xterm", POWERSHELL_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
    const { stdout, stderr } = await runAsync(project, command, env);
    const offers = stdout.split(/^#\r?\n/m).map((text) => [...new Set(text.match(/(?<=^(\.[\\/])?)[\w-]+/gm))].sort());
    expect(stderr).toBe("");
    expect(Object.fromEntries(Object.keys(CASES).map((line, at) => [line, offers[at]]))).toEqual(CASES);
  });
});
