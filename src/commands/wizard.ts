// The questions of `spectra install` on a terminal: which agents, where, and whether the plan is right.

import { cancel, confirm, intro, isCancel, log, multiselect, outro, select } from "@clack/prompts";
import { capabilityOf, type Host } from "../agents/host.ts";
import { HOSTS } from "../agents/registry.ts";
import { type Look, renderOutcomes } from "../agents/report.ts";
import { preview, type SetupRequest } from "../agents/setup.ts";
import { Failure } from "../model/errors.ts";
import { printable } from "../render/report.ts";

/** What the command line left open. */
export interface Questions {
  readonly asksForHosts: boolean;
  /** The project that may be chosen in place of the user's own settings. */
  readonly project: string | undefined;
}

/** Returns the request to carry out, or nothing if the user declines. Writes no file. */
export async function runWizard(
  given: SetupRequest,
  questions: Questions,
  look: Look,
): Promise<SetupRequest | undefined> {
  intro("Connect your agents to Spectra");
  const hosts = questions.asksForHosts ? await chooseHosts(given.hosts) : given.hosts;
  const mayBeLocal = questions.project !== undefined && hosts.some((host) => host.local);
  const request = { ...given, hosts, root: mayBeLocal ? await chooseRoot(questions.project) : given.root };

  const { outcomes, changes } = await preview(request);
  const plan = outcomes.map((outcome) => ({ ...outcome, asks: [] }));
  log.message(renderOutcomes(plan, "planned", look));
  if (changes.length === 0) {
    outro("There is nothing to write.");
    return request;
  }
  const message = `Write ${changes.length === 1 ? "this file" : `these ${changes.length} files`}?`;
  const isConfirmed = answer(await confirm({ message }));
  outro(isConfirmed ? "Writing" : "Nothing was changed.");
  return isConfirmed ? request : undefined;
}

async function chooseHosts(found: readonly Host[]): Promise<Host[]> {
  log.info("topology: answers about the code\nledger: also remembers edits and test results between turns");
  const chosen = answer(
    await multiselect({
      message: `Which agents? Found ${found.length}`,
      options: [...new Set([...found, ...HOSTS])].map((host) => ({
        value: host.id,
        label: `${host.name} (${capabilityOf(host)}${found.includes(host) ? "" : ", not found"})`,
      })),
      initialValues: found.map(({ id }) => id),
    }),
  );
  return HOSTS.filter(({ id }) => chosen.includes(id));
}

async function chooseRoot(project: string): Promise<string | undefined> {
  const options = [
    { value: "global", label: "For all my projects" },
    { value: "local", label: `For ${printable(project)} only` },
  ];
  return answer(await select({ message: "Where?", options })) === "local" ? project : undefined;
}

function answer<Value>(value: Value): Exclude<Value, symbol> {
  if (!isCancel(value)) return value as Exclude<Value, symbol>;
  cancel("Nothing was changed.");
  throw new Failure("cancelled");
}
