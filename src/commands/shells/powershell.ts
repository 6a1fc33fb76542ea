// Completions for PowerShell 5.1 and later. Where they offer nothing, PowerShell completes paths by itself.

import { type CommandOutline, TOP_FLAGS } from "./outline.ts";

export function script(commands: readonly CommandOutline[]): string {
  const outline = JSON.stringify({ flags: TOP_FLAGS, commands }).replace(
    // Escaped, these can neither end the string nor be garbled by the console's code page.
    /['\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `# PowerShell completions for spectra.
Register-ArgumentCompleter -Native -CommandName spectra, spectra.exe -ScriptBlock {
  param($current, $ast, $cursor)
  $outline = '${outline}' | ConvertFrom-Json
  $words = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $command = if ($words.Count -lt 2) { $outline } else { $outline.commands | Where-Object name -CEQ $words[1] }
  if (-not $command) { return }
  $flag = $null
  $position = 0
  foreach ($word in $words | Select-Object -Skip 2) {
    if ($flag) { $flag = $null }
    elseif ($word -notlike '-*') { $position++ }
    else { $flag = $command.flags | Where-Object { $_.name -ceq $word -and $_.PSObject.Properties['value'] } }
  }
  $offers = if (-not $flag -and $current -like '-*') {
    $command.flags | ForEach-Object { @{ Text = $_.name; Tip = $_.description } }
  } elseif ($words.Count -lt 2) {
    $outline.commands | ForEach-Object { @{ Text = $_.name; Tip = $_.summary } }
  } else {
    $values = $null
    if ($flag) { $values = $flag.value }
    elseif ($position -lt $command.positionals.Count) { $values = $command.positionals[$position] }
    if ($values -is [array]) { $values | ForEach-Object { @{ Text = $_; Tip = $_ } } }
  }
  $offers | Where-Object { $_ -and $_.Text.StartsWith($current) } | ForEach-Object {
    [System.Management.Automation.CompletionResult]::new($_.Text, $_.Text, 'ParameterValue', $_.Tip)
  }
}`;
}
