// Active Record's callbacks and validations, also those of concerns: saving a record leads to what then runs.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { receive, typeAround, typeKeyOf } from "../shared/channels.ts";
import { argumentsOf, literalOf, namesIn } from "../shared/literals.ts";
import { methodOf } from "../shared/names.ts";
import { fieldRange } from "../shared/nodes.ts";

export const railsCallbacks: Framework = {
  id: "rails-callbacks",
  languages: ["ruby"],
  mayApply: (_, text) =>
    /\b(?:before_|after_|around_|validate|save|update\b|create\b|destroy|valid\?|create_by)/.test(text),
  read(file) {
    for (const call of file.calls) {
      const operations = Object.hasOwn(OPERATIONS, call.name) ? OPERATIONS[call.name] : undefined;
      if (operations) readOperation(file, call, operations);
      else if (!call.receiver && CALLBACK.test(call.name)) readCallback(file, call);
    }
  },
};

type Operation = "create" | "update" | "save" | "destroy" | "validate";

const OPERATIONS: Readonly<Record<string, Operation>> = {
  save: "save",
  "save!": "save",
  create: "create",
  "create!": "create",
  find_or_create_by: "create",
  "find_or_create_by!": "create",
  update: "update",
  "update!": "update",
  destroy: "destroy",
  "destroy!": "destroy",
  "valid?": "validate",
  "invalid?": "validate",
};
const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate|validates_with)$/;
/** What each kind of callback is run for. A `save` is a `create` or an `update`. */
const RUNS_FOR: readonly (readonly [RegExp, readonly Operation[]])[] = [
  [/validat/, ["validate", "create", "update"]],
  [/_save(?:_commit)?$/, ["create", "update"]],
  [/_create(?:_commit)?$/, ["create"]],
  [/_update(?:_commit)?$/, ["update"]],
  [/_destroy(?:_commit)?$/, ["destroy"]],
  [/_commit$/, ["create", "update", "destroy"]],
];

function readOperation(file: FileView, { receiver, args, start, namePosition }: CallView, operation: Operation): void {
  const own = receiver ? undefined : typeAround(file, start);
  const key = receiver ? typeKeyOf(file, receiver) : own && { type: file.symbol(own.index) };
  const skipsValidation = args.some((each) => /^validate: false$/.test(file.text(each)));
  if (!key) return;
  for (const part of skipsValidation ? ["callbacks"] : ["callbacks", "validations"])
    file.send({ kind: "callback", channel: `${operation} ${part}`, keys: [key] }, namePosition);
}

function readCallback(file: FileView, call: CallView): void {
  const owner = typeAround(file, call.start);
  if (!owner || file.symbolAround(call.start).function) return;
  const { positional, get } = argumentsOf(file, call.args);
  const on = namesIn(file, get("on"));
  const all = RUNS_FOR.find(([name]) => name.test(call.name))?.[1] ?? [];
  const operations = all.filter(
    (each) => on.length === 0 || on.includes(each) || (each === "validate" && /create|update/.test(on.join())),
  );
  if (operations.includes("create") || operations.includes("update")) operations.push("save");
  const isForBoth = operations.includes("create") && operations.includes("update");
  const part = call.name.includes("validat") ? "validations" : "callbacks";
  const handlerOf = (range: TextRange): Target | undefined => {
    if (call.name === "validates_with") return { of: methodOf(file, file.expressionAt(range), "validate") };
    const name = literalOf(file, range);
    if (name) return { of: methodOf(file, file.symbol(owner.index), name) };
    return file.functionAt(range) && { symbol: defineBlock(file, range, call.name, owner) };
  };
  const block = all.length > 0 ? fieldRange(call, "block") : undefined;
  for (const handler of [...positional, ...(block ? [block] : [])].map(handlerOf)) {
    for (const operation of operations) {
      // Whether `save` creates or updates is not known.
      const isGuess = (operation === "save" || operation === "validate") && !isForBoth;
      receive(file, "callback", `${operation} ${part}`, handler, { key: { symbol: owner.index }, isGuess });
    }
    if (operations.length === 0) receive(file, "callback", "rails", handler);
  }
}

/** A callback's block runs on the record, though it stands in the class. */
function defineBlock(file: FileView, block: TextRange, name: string, owner: SymbolView): number {
  const symbol = file.define(block, name, "method");
  for (const call of file.calls) {
    if (call.start < block.start || call.end > block.end || call.receiver || file.originOf(call)) continue;
    file.refer("calls", methodOf(file, file.symbol(owner.index), call.name), call.namePosition, symbol);
  }
  return symbol;
}
