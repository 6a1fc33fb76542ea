// Takes down the names that a file's declarations give: bindings in its frames, and aliases in its modules.

import { type AliasFact, type ExpressionId, Flag } from "../model/facts.ts";
import type { Expressions } from "./expressions.ts";
import type { Binding, Deferred, Frame } from "./frames.ts";

interface AliasDraft extends Omit<AliasFact, "value"> {
  value: Deferred;
}

export class Binder {
  private readonly aliases: AliasDraft[] = [];
  private readonly kept: Deferred[] = [];
  private readonly assignments: { name: string; binding: Binding }[] = [];
  private readonly frames = new Set<Frame>();

  constructor(readonly expressions: Expressions) {}

  bind(frame: Frame, name: string, binding: Binding): void {
    this.frames.add(frame);
    frame.bind(name, binding);
  }

  /** Adds a value to the nearest variable of this name, which may be declared later. */
  assign(name: string, binding: Binding): void {
    this.assignments.push({ name, binding });
  }

  addReceiver(frame: Frame, value: Deferred): void {
    frame.receivers ??= [];
    frame.receivers.push(value);
  }

  addAlias(alias: AliasDraft): void {
    this.aliases.push(alias);
  }

  /** Defers a value that is built even when nothing reads it, for the references in it. */
  keep(build: Deferred): Deferred {
    const value = this.expressions.defer(build);
    this.kept.push(value);
    return value;
  }

  /** Ends the declarations: assignments join their variables, and each name's bindings are put in source order. */
  finish(): void {
    for (const { name, binding } of this.assignments) {
      let frame: Frame | undefined = binding.frame;
      while (frame && !frame.bindings?.has(name)) frame = frame.parent;
      frame?.bind(name, { ...binding, to: frame.end });
    }
    for (const frame of this.frames) {
      for (const list of frame.bindings?.values() ?? []) if (list.length > 1) list.sort((a, b) => a.from - b.from);
    }
  }

  /** The values of the file's imports of one name. */
  aliasesNamed(name: string): ExpressionId[] {
    return this.aliases
      .filter((alias) => alias.name === name && !(alias.flags & Flag.ExportOnly))
      .map((alias) => alias.value());
  }

  replaceAlias(name: string, value: ExpressionId): void {
    for (const alias of this.aliases) if (alias.name === name) alias.value = (): ExpressionId => value;
  }

  /** Builds every kept value, and returns the imports and exports. */
  build(): AliasFact[] {
    for (const value of this.kept) value();
    return this.aliases.map((alias) => ({ ...alias, value: alias.value() }));
  }
}
