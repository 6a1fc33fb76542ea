// What the frameworks of JavaScript and TypeScript share.

import type { CallView, FileView } from "../../model/framework.ts";

export const SCRIPT_LANGUAGES = ["javascript", "flowtype", "typescript", "tsx"];

/** With the languages that embed them. */
export const SCRIPT_HOSTS = [...SCRIPT_LANGUAGES, "vue", "svelte", "astro"];

/** A file may add routes to a router that it is handed, and then never names the framework. */
export const ADDS_ROUTES = /\.(?:get|post|put|patch|delete|all|use|route)\(\s*["'`]\//;

/** Of a template's calls, only those in a `<script>`. */
export function scriptCalls(file: FileView): readonly CallView[] {
  if (SCRIPT_HOSTS.includes(file.language)) return file.calls;
  const scripts = file.elements.filter(({ name }) => name === "script");
  return file.calls.filter((call) => scripts.some(({ start, end }) => start < call.start && call.end < end));
}
