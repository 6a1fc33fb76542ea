// ActiveJob, Sidekiq, Resque, Delayed Job and Action Mailer: a call on the class leads to the method that does the work.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { callBefore } from "../shared/chains.ts";
import { methodsOf, receive, typeAround } from "../shared/channels.ts";
import { methodOf } from "../shared/names.ts";

export const rubyJobs: Framework = {
  id: "ruby-jobs",
  languages: ["ruby"],
  mayApply: (_, text) => /perform|Mailer|\.delay\b|Resque/.test(text),
  read(file) {
    for (const type of file.symbols) {
      const isJob = type.kind === "class" && type.supertypes.some((each) => /Job|Worker|Sidekiq/.test(file.text(each)));
      if (isJob) for (const method of methodsOf(file, type, /^perform$/)) receive(file, "job", "ruby", method);
    }
    for (const call of file.calls) readCall(file, call);
  },
};

const ENQUEUES = /^perform_(?:later|now|async|in|at|bulk|inline|sync)$/;
const CONSTANT = /^(?:::)?[A-Z][\w:]*$/;

function readCall(file: FileView, call: CallView): void {
  const { name, receiver, namePosition, args } = call;
  const before = callBefore(file, call);
  // In `DigestJob.set(wait: 5).perform_later`, the class stands before the options.
  const owner = before && /^(?:set|with|delay(?:_for|_until)?)$/.test(before.name) ? before.receiver : receiver;
  const isConstant = owner !== undefined && CONSTANT.test(file.text(owner));
  if (ENQUEUES.test(name)) {
    const own = owner ? undefined : typeAround(file, call.start);
    const type = own ? file.symbol(own.index) : isConstant ? file.expressionAt(owner) : undefined;
    if (type !== undefined) file.send({ kind: "job", to: { of: methodOf(file, type, "perform") } }, namePosition);
  } else if (isConstant && file.text(owner).endsWith("Mailer")) {
    // `Mailer.helper` may be a plain method of the class, which is then no instance's.
    const guard = { of: file.expressionAt(owner), types: ["Base", "ApplicationMailer"] };
    const isDelivered = /^\s*\.deliver/.test(file.text({ start: call.end, end: call.end + 40 }));
    const to = { of: methodOf(file, file.expressionAt(owner), name) };
    if (name !== "new") file.send({ kind: "job", to, guard: isDelivered ? undefined : guard }, namePosition);
  } else if (owner && before?.name.startsWith("delay")) {
    file.send({ kind: "job", to: { of: file.member(file.expressionAt(owner), name, "callee") } }, namePosition);
  } else if (isConstant && file.text(owner) === "Resque" && name.startsWith("enqueue")) {
    const job = args.find((each) => CONSTANT.test(file.text(each)));
    if (job)
      file.send({ kind: "job", to: { of: file.member(file.expressionAt(job), "perform", "callee") } }, namePosition);
  }
}
