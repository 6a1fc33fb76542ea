// Completions for Bash, down to the 3.2 of macOS and without the bash-completion package.

import { type Candidates, type CommandOutline, TOP_FLAGS } from "./outline.ts";

export function script(commands: readonly CommandOutline[]): string {
  const top = { name: '""', summary: "", flags: TOP_FLAGS, positionals: [commands.map(({ name }) => name)] };
  return `# Bash completions for spectra.

# Sets "offer" for a command and a slot: "flags", a flag that takes a value, or an argument's position.
_spectra_offer() {
  case "$1 $2" in
${[top, ...commands].flatMap(cases).join("\n")}
    *) return 1 ;;
  esac
}

_spectra() {
  local current=\${COMP_WORDS[COMP_CWORD]} command="" flag="" ended="" position=0 offer="" at word
  ((COMP_CWORD > 1)) && command=\${COMP_WORDS[1]}
  for ((at = 2; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [[ $word == = ]]; then continue
    elif [[ $flag ]]; then flag=""
    elif [[ $ended || $word != -* ]]; then position=$((position + 1))
    elif [[ $word == -- ]]; then ended=1
    elif _spectra_offer "$command" "$word"; then flag=$word
    fi
  done
  [[ $current == = ]] && current=""
  [[ ! $flag && ! $ended && $current == -* ]] && flag=flags
  _spectra_offer "$command" "\${flag:-$position}" || offer=""
  COMPREPLY=()
  [[ $offer == -[df] ]] && compopt -o filenames 2>/dev/null
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    if [[ $offer == -[df] ]]; then compgen "$offer" -- "$current"; else compgen -W "$offer" -- "$current"; fi
  )
}

complete -F _spectra spectra`;
}

function cases({ name, flags, positionals }: CommandOutline): string[] {
  const line = (slot: string | number, candidates: Candidates): string =>
    `    ${name}" ${slot}") offer="${offer(candidates)}" ;;`;
  const names = flags.map((flag) => flag.name);
  return [
    line("flags", names),
    ...flags.flatMap((flag) => (flag.value ? [line(flag.name, flag.value)] : [])),
    ...positionals.map((candidates, position) => line(position, candidates)),
  ];
}

function offer(candidates: Candidates): string {
  return typeof candidates === "string" ? { folders: "-d", files: "-f" }[candidates] : candidates.join(" ");
}
