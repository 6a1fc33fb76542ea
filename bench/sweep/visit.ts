// Has the binary index one repository and answer questions about it, and records what that cost and what went wrong.

import { Database } from "bun:sqlite";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SweptProject } from "./projects.ts";

export interface Visit {
  readonly project: SweptProject;
  /** Hangs and crashes, of a command or of one file's parse. */
  readonly faults: readonly string[];
  readonly skips: readonly { readonly path: string; readonly reason: string }[];
  /** The files in a known language. */
  readonly files: readonly VisitedFile[];
  /** CPU time, like all times here. */
  readonly indexSeconds: number;
  readonly slowestAnswerSeconds: number;
}

export interface VisitedFile {
  readonly language: string;
  readonly bytes: number;
  readonly hasSyntaxErrors: boolean;
  readonly definitions: number;
}

export interface VisitOptions {
  readonly binary: string;
  /** The CPU time after which a command counts as hung. */
  readonly limitSeconds: number;
}

interface CommandRun {
  readonly stdout: string;
  readonly seconds: number;
  readonly fault: string | undefined;
}

/** A deadlock uses no CPU time, so the clock limits a command too, with room for a busy machine. */
const CLOCK_LIMIT_FACTOR = 10;
const PARSER_FAULT = /^(?:the parser failed|parsing took over)/;
const QUESTION = "How does an error get from where it happens to the user?";

export async function visit(project: SweptProject, options: VisitOptions): Promise<Visit> {
  const data = mkdtempSync(join(tmpdir(), "spectra-sweep-"));
  const run = (...args: string[]): Promise<CommandRun> => runCommand(args, project.root, data, options);
  try {
    const init = await run("init", "--json");
    const base = { project, indexSeconds: init.seconds };
    if (init.fault) return { ...base, faults: [init.fault], skips: [], files: [], slowestAnswerSeconds: 0 };
    const { dataDir, skipped } = JSON.parse(init.stdout) as { dataDir: string; skipped: Visit["skips"] };
    const { files, hub } = readIndex(dataDir, project.root);
    const answers = [await run("context", QUESTION)];
    for (const command of hub ? ["callers", "impact"] : []) answers.push(await run(command, "--", hub as string));
    const unparsed = skipped.filter(({ reason }) => PARSER_FAULT.test(reason));
    return {
      ...base,
      faults: [
        ...unparsed.map(({ path, reason }) => `${path}: ${reason}`),
        ...answers.flatMap(({ fault }) => fault ?? []),
      ],
      skips: skipped.filter((skip) => !unparsed.includes(skip)),
      files,
      slowestAnswerSeconds: Math.max(...answers.map(({ seconds }) => seconds)),
    };
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

async function runCommand(
  args: readonly string[],
  root: string,
  data: string,
  { binary, limitSeconds }: VisitOptions,
): Promise<CommandRun> {
  // At the limit the kernel sends SIGKILL, as the timeout does.
  const child = Bun.spawn(["sh", "-c", 'ulimit -t "$0" && exec "$@"', String(limitSeconds), binary, ...args], {
    cwd: root,
    env: { ...process.env, SPECTRA_DATA_DIR: data },
    stderr: "pipe",
    timeout: limitSeconds * CLOCK_LIMIT_FACTOR * 1000,
    killSignal: "SIGKILL",
  });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  const seconds = Number(child.resourceUsage()?.cpuTime.total) / 1e6;
  const ending =
    child.signalCode === "SIGKILL"
      ? `hung, or was killed, after ${seconds.toFixed(0)} s of CPU time`
      : `crashed (${child.signalCode ?? `exit ${code}`}): ${stderr.trim().split("\n")[0]}`;
  return { stdout, seconds, fault: code === 0 ? undefined : `\`${args.join(" ")}\` ${ending}` };
}

/** `hub` is the name of the function that most edges lead to. */
function readIndex(dataDir: string, root: string): { files: VisitedFile[]; hub: string | undefined } {
  using db = new Database(join(dataDir, "index.db"), { readonly: true });
  const rows = db
    .query(
      "SELECT path, language, has_syntax_errors, symbol_count FROM files WHERE skip_reason IS NULL AND language != 'text'",
    )
    .values() as [string, string, number, number][];
  const hubs = db
    .query(
      `SELECT name FROM edges JOIN symbols ON symbols.id = target WHERE symbols.kind IN ('function', 'method')
       GROUP BY target ORDER BY count(*) DESC, name LIMIT 1`,
    )
    .values() as [string][];
  const files = rows.map(([path, language, errors, symbols]) => ({
    language,
    bytes: statSync(join(root, path)).size,
    hasSyntaxErrors: errors > 0,
    // The file is a symbol too.
    definitions: symbols - 1,
  }));
  return { files, hub: hubs[0]?.[0] };
}
