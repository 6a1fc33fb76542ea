// JavaScriptCore's top compiler spends a quarter of a first build's CPU time on code that it makes no faster.
// It can be turned off only in a process's environment, before the process starts.

export const INDEXING_ENVIRONMENT = { BUN_JSC_useFTLJIT: "0" } as const;

/** Starts the same command again in this process, where the system can. Call it before anything is read or printed. */
export function restartForIndexing(): void {
  if (!Bun.isStandaloneExecutable || process.platform === "win32" || process.env.BUN_JSC_useFTLJIT !== undefined)
    return;
  process.execve?.(process.execPath, [process.argv0, ...process.argv.slice(2)], {
    ...process.env,
    ...INDEXING_ENVIRONMENT,
  });
}
