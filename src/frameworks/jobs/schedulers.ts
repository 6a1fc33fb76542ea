// Work that runs at set times or in the background: annotated methods, Quartz, Hangfire, and cron libraries.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { classNamedBy, decoratedWith, registeredHandler, scheduled, typeArgumentOf } from "../shared/channels.ts";
import { firstOf, methodOf } from "../shared/names.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { calleeIn } from "../shared/targets.ts";

export const schedulers: Framework = {
  id: "schedulers",
  languages: [...SCRIPT_LANGUAGES, "java", "kotlin", "csharp", "go"],
  mayApply: (_, text) =>
    /@Schedule|@nestjs\/schedule|[qQ]uartz|Hangfire|(?:Background|Recurring)Job|["'](?:node-cron|node-schedule|cron|croner)["']|robfig\/cron/.test(
      text,
    ),
  read(file) {
    for (const { symbol } of decoratedWith(file, /^(?:Scheduled?|Cron|Interval|Timeout)$/)) scheduled(file, symbol);
    for (const call of file.calls) {
      readQuartz(file, call);
      readHangfire(file, call);
      readCron(file, call);
    }
  },
};

const CRON_PACKAGE = /^(?:node-cron|node-schedule|cron|croner)$/;

/** `JobBuilder.newJob(Sweep.class)`, `JobBuilder.Create<Sweep>()` or `AddJob<Sweep>()`. */
function readQuartz(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  const isBuilder = /^(?:newJob|ofType|AddJob|ScheduleJob)$/.test(name);
  if (!isBuilder && !(name === "Create" && receiver && file.text(receiver) === "JobBuilder")) return;
  const written = typeArgumentOf(call) ?? args[0];
  if (!written) return;
  const of = classNamedBy(file, written);
  const to = firstOf(["executeInternal", "execute", "Execute"].map((method) => methodOf(file, of, method)));
  if (to) file.send({ kind: "job", to, guard: { of, types: ["Job", "IJob", "QuartzJobBean"] } }, namePosition);
}

/** `BackgroundJob.Enqueue<Mailer>(mailer => mailer.Send(id))`, whose lambda is never run but read. */
function readHangfire(file: FileView, call: CallView): void {
  const type = /^(?:Enqueue|Schedule|AddOrUpdate|ContinueJobWith)$/.test(call.name) && typeArgumentOf(call);
  if (!type) return;
  for (const argument of call.args) {
    const found = /^\(?(\w+)\)?\s*=>\s*\1\.(\w+)/d.exec(file.text(argument));
    if (!found?.[2]) continue;
    const to = { of: methodOf(file, file.expressionAt(type, "type"), found[2]) };
    file.send({ kind: "job", to }, argument.start + (found.indices?.[2]?.[0] ?? 0));
  }
}

function readCron(file: FileView, call: CallView): void {
  const [when] = call.args;
  const isCron =
    file.language === "go"
      ? call.name === "AddFunc"
      : /^(?:schedule|scheduleJob|CronJob|Cron)$/.test(call.name) && calleeIn(file, call, CRON_PACKAGE) !== undefined;
  if (!isCron || call.args.length < 2) return;
  const work = call.args.find((each) => file.functionAt(each)) ?? call.args[1];
  scheduled(file, registeredHandler(file, call, work, when));
}
