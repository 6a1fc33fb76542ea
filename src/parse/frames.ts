// The nested regions of a file (modules, types, functions, blocks) and what is declared in each.

import type { ExpressionId } from "../model/facts.ts";
import type { SymbolKind } from "../model/graph.ts";
import type { TextRange } from "../model/language.ts";
import type { Site } from "./site.ts";

/**
 * `branch` is a conditional or loop body that is no scope; `value` is a variable's initialiser;
 * `record` is an object literal; `group` is the shared prefix of several imports.
 */
export type FrameKind = "module" | "type" | "function" | "block" | "branch" | "value" | "record" | "group";

export class Frame implements TextRange {
  bindings: Map<string, Binding[]> | undefined;
  /** Values whose members are visible here without a receiver. */
  receivers: Deferred[] | undefined;
  parameters: SiteInFrame[] | undefined;
  returns: SiteInFrame[] | undefined;
  /** The value of a receiver parameter that has a type. */
  declaredReceiver: Deferred | undefined;
  /** The type that a lambda's context expects of it. */
  expected: Deferred | undefined;

  constructor(
    readonly kind: FrameKind,
    readonly start: number,
    readonly end: number,
    readonly parent: Frame | undefined,
    /** The innermost symbol, which owns the references made here. */
    readonly symbol: DraftSymbol,
    readonly site?: Site,
  ) {}

  /** The nearest frame, this one included, of one of these kinds. The file's frame ends every search. */
  nearest(...kinds: FrameKind[]): Frame {
    let frame: Frame = this;
    while (frame.parent && !kinds.includes(frame.kind)) frame = frame.parent;
    return frame;
  }

  /** The nearest frame in which a declaration would be bound. */
  get scope(): Frame {
    let frame: Frame = this;
    while (frame.parent && (frame.kind === "branch" || frame.kind === "group" || frame.kind === "value")) {
      frame = frame.parent;
    }
    return frame;
  }

  /** Whether the frame is the definition of its symbol. */
  get defines(): boolean {
    return this.symbol.frame === this;
  }

  bind(name: string, binding: Binding): void {
    this.bindings ??= new Map();
    const list = this.bindings.get(name);
    if (list) list.push(binding);
    else this.bindings.set(name, [binding]);
  }
}

export interface SiteInFrame {
  readonly site: Site;
  /** The frame around the site. */
  readonly frame: Frame;
  /** The frame that the site opens. */
  inner: Frame | undefined;
  /** The expression that the site stands for, once built. */
  built: ExpressionId | undefined;
}

export type Deferred = () => ExpressionId;

export interface Binding {
  /** `narrowed` holds only inside its range; `assigned` adds a value to a variable declared elsewhere. */
  readonly kind: "declared" | "typed" | "assigned" | "narrowed" | "item" | "type";
  /** Where the value takes effect, and where it stops being visible. */
  readonly from: number;
  readonly to: number;
  /** The frame in which the statement stands. */
  readonly frame: Frame;
  readonly value: Deferred;
  /** The declaration, unless the name is only a part of its pattern. */
  readonly origin: SiteInFrame | undefined;
}

/** A symbol while its file is being read. */
export interface DraftSymbol {
  readonly index: number;
  kind: SymbolKind;
  /** As it is looked up, and as it is written. */
  readonly name: string;
  readonly label: string;
  readonly parent: DraftSymbol | undefined;
  flags: number;
  /** With decorators and wrappers. */
  start: number;
  end: number;
  nameStart: number;
  bodyStart: number;
  comment: TextRange | undefined;
  doc: TextRange | undefined;
  frame: Frame | undefined;
  /** The sites that define it: several for a variable that is assigned again, or for folded overloads. */
  readonly sites: SiteInFrame[];
  supertypes: SiteInFrame[] | undefined;
  /** What a framework adds to its supertypes. */
  inherited: ExpressionId[] | undefined;
  typeParameters: string[] | undefined;
  /** As it is written. */
  ownerName: string | undefined;
  /** With its qualifiers, when the `qualifiedOwner` setting asks for them. */
  ownerPath?: readonly string[];
  /** Whether the owner is also its receiver, which it is not for a static method that extends its first parameter. */
  isOwned: boolean;
  /** Whether an extension is declared in its body. */
  hasLocalExtensions: boolean;
  namespace: string | undefined;
  importedAs: string | undefined;
}
