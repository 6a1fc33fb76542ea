// What the frameworks of JavaScript and TypeScript share.

export const SCRIPT_LANGUAGES = ["javascript", "flowtype", "typescript", "tsx"];

/** With the languages that embed them. */
export const SCRIPT_HOSTS = [...SCRIPT_LANGUAGES, "vue", "svelte", "astro"];

/** A file may add routes to a router that it is handed, and then never names the framework. */
export const ADDS_ROUTES = /\.(?:get|post|put|patch|delete|all|use|route)\(\s*["'`]\//;
