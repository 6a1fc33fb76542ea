// Completions for Zsh, which work both as `_spectra` on the `fpath` and sourced.

import { shellQuoted } from "../../text/shell.ts";
import { type Candidates, type CommandOutline, type CompletedFlag, TOP_FLAGS } from "./outline.ts";

export function script(commands: readonly CommandOutline[]): string {
  return `#compdef spectra

_spectra() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands=(
${commands.map(({ name, summary }) => `    ${shellQuoted(`${name}:${summary}`)}`).join("\n")}
  )
  _arguments -C -A '-*' ${TOP_FLAGS.map(flagSpec).join(" ")} '1: :->command' '*:: :->arguments' && return
  if [[ $state == command ]]; then
    _describe command subcommands
    return
  fi
  case $words[1] in
${commands.map(commandCase).join("\n")}
  esac
}

if [[ $funcstack[1] == _spectra ]]; then _spectra "$@"; else compdef _spectra spectra; fi`;
}

function commandCase({ name, flags, positionals }: CommandOutline): string {
  const specs = [
    ...flags.map(flagSpec),
    ...positionals.map((candidates) => shellQuoted(`:argument:${action(candidates)}`)),
  ];
  return `    ${name}) _arguments -S \\\n      ${specs.join(" \\\n      ")} ;;`;
}

function flagSpec({ name, description, value }: CompletedFlag): string {
  const explanation = `[${description.replace(/[\\[\]:]/g, "\\$&")}]`;
  return shellQuoted(value ? `*${name}=${explanation}:${name.slice(2)}:${action(value)}` : name + explanation);
}

function action(candidates: Candidates): string {
  if (typeof candidates === "string") return { folders: "_files -/", files: "_files" }[candidates];
  return candidates.length > 0 ? `(${candidates.join(" ")})` : " ";
}
