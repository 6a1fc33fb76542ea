// The options with which JavaScriptCore builds an index best. They can be set only in a process's environment,
// before it starts.

export const INDEXING_ENVIRONMENT = {
  // The top compiler would spend a quarter of the CPU time on code that it makes no faster.
  BUN_JSC_useFTLJIT: "0",
  // A grammar is hot at once, so interpreting it first is a waste.
  BUN_JSC_useWasmIPInt: "0",
  // Otherwise the heap grows by the size of the machine, and touching new pages costs more than collecting.
  BUN_JSC_forceRAMSize: String(512 * 2 ** 20),
} as const;

/** Starts the same command again in this process, where the system can. Call it before anything is read or printed. */
export function restartForIndexing(): void {
  if (!Bun.isStandaloneExecutable || process.platform === "win32" || process.env.BUN_JSC_useFTLJIT !== undefined)
    return;
  try {
    process.execve?.(process.execPath, [process.argv0, ...process.argv.slice(2)], {
      ...process.env,
      ...INDEXING_ENVIRONMENT,
    });
  } catch {
    // As under an emulator. The build is only slower.
  }
}
