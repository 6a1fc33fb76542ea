// Completions for fish.

import { type Candidates, type CommandOutline, type CompletedFlag, TOP_FLAGS } from "./outline.ts";

export function script(commands: readonly CommandOutline[]): string {
  const first = "complete -c spectra -n __fish_use_subcommand";
  return `# fish completions for spectra.

function __spectra_in -a command
    set -l words (commandline -opc)
    test "$words[2]" = $command
end

# Whether the cursor is at this position among the command's arguments. The other parameters are flags with a value.
function __spectra_at -a command position
    __spectra_in $command; or return
    set -l is_value
    for word in (commandline -opc)[3..]
        if test -n "$is_value"
            set is_value
        else if contains -- $word $argv[3..]
            set is_value 1
        else if not string match -q -- '-*' $word
            set position (math $position - 1)
        end
    end
    test $position = 0
end

complete -c spectra -f
${[
  ...TOP_FLAGS.map((flag) => `${first} ${flagOptions(flag)}`),
  ...commands.map(({ name, summary }) => `${first} -a ${name} -d ${quoted(summary)}`),
  ...commands.flatMap(commandLines),
].join("\n")}`;
}

function commandLines({ name, flags, positionals }: CommandOutline): string[] {
  const withValue = flags.filter(({ value }) => value).map((flag) => flag.name);
  return [
    ...flags.map((flag) => `complete -c spectra -n '__spectra_in ${name}' ${flagOptions(flag)}`),
    ...positionals.map(
      (candidates, position) =>
        `complete -c spectra -n '${["__spectra_at", name, position, ...withValue].join(" ")}' ${offer(candidates)}`,
    ),
  ];
}

function flagOptions({ name, description, value }: CompletedFlag): string {
  return `-l ${name.slice(2)} -d ${quoted(description)}${value ? ` -r ${offer(value)}` : ""}`;
}

function offer(candidates: Candidates): string {
  if (candidates === "files") return "-F";
  return `-f -a ${quoted(candidates === "folders" ? "(__fish_complete_directories)" : candidates.join(" "))}`;
}

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
