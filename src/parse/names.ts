// Looks a name up in the functions, blocks and types around it. What they do not bind is left to resolution.

import { lastWhere } from "../model/bisect.ts";
import { type ExpressionId, Flag, NOTHING, Op, SELF_TYPE, Space, UNKNOWN } from "../model/facts.ts";
import { KIND_CATEGORIES } from "../model/graph.ts";
import type { SyntaxRules } from "../model/language.ts";
import type { ExpressionTable } from "./expression-table.ts";
import type { Binding, DraftSymbol, Frame } from "./frames.ts";

/** A variable that may hold the values of more assignments is unknown. */
const MAX_ASSIGNMENTS = 16;
/** How far back a look-up reads the bindings of one name, visible or not. */
const MAX_BINDINGS_READ = 64;

export interface NameHost {
  readonly table: ExpressionTable;
  /** The expression in a definition's `@owner`. */
  ownerOf(draft: DraftSymbol): ExpressionId;
  recordAt(frame: Frame): ExpressionId;
}

export class Names {
  /** Whether the last look-up ended at a variable, whose uses are no edges. */
  foundVariable = false;

  constructor(private readonly host: NameHost) {}

  lookUp(name: string, space: Space, position: number, start: Frame, syntax: SyntaxRules): ExpressionId {
    const { table } = this.host;
    const keyword = syntax.keywords && Object.hasOwn(syntax.keywords, name) ? syntax.keywords[name] : undefined;
    if (keyword) return this.keyword(keyword, name, space, start, syntax);
    let receivers: ExpressionId[] | undefined;
    let isInFunction = false;
    let isInMethod = false;
    let found: ExpressionId | undefined;
    let isVariable = false;
    const goesToSelf = syntax.implicitMembers === "nearest" && space === Space.Call;
    let frame = start;
    for (; frame.kind !== "module"; frame = frame.parent as Frame) {
      if (frame.site?.syntax.isGuest !== syntax.isGuest && frame.site) continue;
      let bindings = frame.bindings?.get(name);
      // The `Local` parameters of a class are for its initializers only.
      if (isInMethod && frame.kind === "type")
        bindings = bindings?.filter(({ origin }) => !((origin?.site.settings.flags ?? 0) & Flag.Local));
      isInMethod ||= frame.defines && frame.symbol.kind === "method";
      const visible = bindings && visibleBindings(bindings, space, position, isInFunction, syntax);
      if (visible?.length === 1 && this.mayBePassedOver(visible[0] as Binding, space, syntax)) {
        receivers ??= [];
        receivers.push(table.add([Op.Record, [name], [(visible[0] as Binding).value()]]));
      } else if (visible?.length) {
        found = visible.length > MAX_ASSIGNMENTS ? UNKNOWN : table.either(visible.map((binding) => binding.value()));
        isVariable = visible.some((binding) => binding.kind !== "item");
        break;
      }
      const receiver = goesToSelf ? undefined : this.implicitReceiver(frame, position, isInFunction, syntax);
      if (receiver !== undefined || frame.receivers) {
        receivers ??= [];
        for (const deferred of frame.receivers ?? []) receivers.push(deferred());
        if (receiver !== undefined) receivers.push(receiver, ...this.outerOwners(frame.symbol));
      }
      isInFunction ||= frame.kind === "function";
    }
    if (syntax.declaresInOrder && space !== Space.Type)
      found ??= this.bindingAt(name, position, frame, syntax)?.value();
    if (goesToSelf && !isVariable) receivers = [...(receivers ?? []), this.self(start)];
    if (syntax.isGuest && found === undefined) receivers = [...(receivers ?? []), this.outside()];
    this.foundVariable = isVariable;
    let result = found ?? table.add([Op.Name, name, space, frame.symbol.index]);
    // A variable in scope wins over a receiver that is only suspected to have such a member.
    if (!receivers || isVariable) return result;
    const all = syntax.memberExtensions && space !== Space.Type && this.receiversAt(position, start, syntax);
    for (const receiver of receivers.reverse()) {
      if (receiver === UNKNOWN) continue;
      result = table.add(
        all ? [Op.Within, name, space, receiver, result, all] : [Op.Within, name, space, receiver, result],
      );
    }
    return result;
  }

  /** Has every member, and so keeps guest code from the namesakes in its host's language. */
  outside(): ExpressionId {
    return this.host.table.add([Op.Bridge, "guest"]);
  }

  /** A tuple of the implicit receivers at a position, and of the functions around it that declare extensions. */
  receiversAt(position: number, start: Frame, syntax: SyntaxRules): ExpressionId {
    const receivers: ExpressionId[] = [];
    for (let frame = start; frame.kind !== "module"; frame = frame.parent as Frame) {
      if (frame.defines && frame.symbol.hasLocalExtensions)
        receivers.push(this.host.table.add([Op.Symbol, frame.symbol.index]));
      for (const deferred of frame.receivers ?? []) receivers.push(deferred());
      receivers.push(this.implicitReceiver(frame, position, true, syntax) ?? UNKNOWN);
    }
    return this.host.table.add([Op.Tuple, receivers.filter((receiver) => receiver !== UNKNOWN)]);
  }

  /** The latest binding of a name in the functions and blocks around a position. */
  bindingAt(name: string, position: number, start: Frame, syntax: SyntaxRules): Binding | undefined {
    for (let frame: Frame | undefined = start; frame; frame = frame.parent) {
      const [binding] = visibleBindings(frame.bindings?.get(name) ?? [], Space.Value, position, false, syntax);
      if (binding) return binding;
    }
    return undefined;
  }

  /**
   * After `val count = 1`, `count()` calls a function of that name, unless the variable's type has a call operator.
   * Only resolution can tell, so such a variable is looked at like a receiver with this one member.
   */
  private mayBePassedOver({ kind, value }: Binding, space: Space, syntax: SyntaxRules): boolean {
    if (space !== Space.Call || syntax.variablesAreNotCallable !== "unlessFunctions" || kind === "item") return false;
    const { table } = this.host;
    const [op, inner] = table.at(value());
    return op !== Op.Function && !(op === Op.Instance && table.at(inner)[0] === Op.Function);
  }

  /** The receiver of the method around `start`. */
  self(start: Frame, isGuest?: boolean): ExpressionId {
    let onType = start.site?.syntax.implicitMembers === "nearest";
    for (let frame: Frame | undefined = start, inner: Frame | undefined; frame; inner = frame, frame = frame.parent) {
      const { symbol, site } = frame;
      if (site && site.syntax.isGuest !== isGuest) continue;
      if (frame.kind === "type") return this.ownInstance(symbol, onType);
      if (frame.kind === "record" && inner?.site && inner.site.settings.rebinds) return this.host.recordAt(frame);
      if (frame.kind !== "function" || !site) continue;
      if (frame.declaredReceiver && site.settings.rebinds) return frame.declaredReceiver();
      if (frame.defines && symbol.isOwned) return this.ownInstance(symbol, false);
      if (site.settings.receives && frame.receivers && frame.parent) {
        return this.host.table.first([
          ...frame.receivers.map((receiver) => receiver()),
          this.self(frame.parent, isGuest),
        ]);
      }
      if (frame.defines) onType = (symbol.flags & (Flag.Static | Flag.OnType)) !== 0;
      const around = frame.parent?.kind;
      if (site.settings.rebinds && around !== "record" && around !== "type") return UNKNOWN;
    }
    return UNKNOWN;
  }

  private ownInstance(symbol: DraftSymbol, onType: boolean): ExpressionId {
    const { table } = this.host;
    if (!symbol.isOwned || KIND_CATEGORIES[symbol.kind] === "type")
      return table.add([Op.Self, symbol.index, onType ? 1 : 0]);
    const owner = this.host.ownerOf(symbol);
    return onType ? owner : table.instance(owner);
  }

  /** The types that a definition's qualified name puts around its receiver. */
  private outerOwners(symbol: DraftSymbol): ExpressionId[] {
    if (!symbol.isOwned || !symbol.sites[0]?.site.settings.qualifiedOwner) return [];
    const { table } = this.host;
    const owners = [this.host.ownerOf(symbol)];
    for (let owner = table.at(owners[0] as number); owner[0] === Op.Member; owner = table.at(owner[3]))
      owners.push(owner[3]);
    return owners.slice(KIND_CATEGORIES[symbol.kind] === "type" ? 0 : 1).map((owner) => table.instance(owner));
  }

  private implicitReceiver(
    frame: Frame,
    position: number,
    isInFunction: boolean,
    syntax: SyntaxRules,
  ): ExpressionId | undefined {
    const { symbol } = frame;
    if (!syntax.implicitMembers || !frame.defines) return undefined;
    const isOwned = frame.kind === "function" && symbol.isOwned;
    if (frame.kind !== "type" && !isOwned) return undefined;
    if (syntax.implicitMembers === "body" && (isInFunction || isOwned)) return undefined;
    // The header names the owner and the supertypes, which cannot be looked up through themselves.
    const isInside = isOwned ? position > symbol.nameStart : position >= symbol.bodyStart;
    return isInside ? this.ownInstance(symbol, false) : undefined;
  }

  private keyword(
    keyword: NonNullable<SyntaxRules["keywords"]>[string],
    name: string,
    space: Space,
    frame: Frame,
    { isGuest }: SyntaxRules,
  ): ExpressionId {
    const { table } = this.host;
    let result = keyword === "nothing" ? NOTHING : UNKNOWN;
    if (keyword === "module" || (keyword === "selfOrModule" && space === Space.Type)) {
      result = table.add([Op.Module, name, frame.nearest("module").symbol.index]);
    } else if (keyword === "super") {
      result = table.add([Op.Super, this.self(frame, isGuest)]);
    } else if (keyword === "selfOrModule" || (keyword === "self" && space !== Space.Type)) {
      result = this.self(frame, isGuest);
    } else if (keyword === "self" || keyword === "selfType") {
      const { symbol, kind } = frame.nearest("type");
      const own = kind === "type" ? this.ownInstance(symbol, true) : UNKNOWN;
      const isExact = symbol.isOwned || space !== Space.Type;
      result = isExact ? own : table.add([Op.TypeParameter, SELF_TYPE, table.instance(own)]);
    }
    this.foundVariable = true;
    return result;
  }
}

/** The bindings of one name in one frame that may have given it its value at `position`. */
function visibleBindings(
  bindings: readonly Binding[],
  space: Space,
  position: number,
  isInFunction: boolean,
  syntax: SyntaxRules,
): Binding[] {
  if (space === Space.Macro) return bindings.slice(0, MAX_ASSIGNMENTS).filter((binding) => binding.kind === "item");
  const skipsVariables =
    (space === Space.Type && !syntax.dynamicVariables) ||
    (space === Space.Call && syntax.variablesAreNotCallable === true);
  const reaching: Binding[] = [];
  const last = lastWhere(bindings.length, (at) => (bindings[at] as Binding).from <= position);
  for (let at = last; at >= 0 && at > last - MAX_BINDINGS_READ; at--) {
    const binding = bindings[at] as Binding;
    if (position >= binding.to || isPassedOver(binding, space)) continue;
    if (skipsVariables && binding.kind !== "item" && binding.kind !== "type") continue;
    if (!syntax.dynamicVariables || binding.kind === "narrowed") return [binding];
    reaching.push(binding);
    // An assignment on every path to here hides the earlier ones.
    if (!isInFunction && position < binding.frame.end) break;
  }
  if (!syntax.dynamicVariables) return reaching;
  const lasting = bindings
    .slice(0, MAX_ASSIGNMENTS + 1)
    .filter((binding) => binding.kind !== "narrowed" && !isPassedOver(binding, space));
  const typed = lasting.find((binding) => binding.kind === "typed");
  if (typed) return [typed];
  // A closure may run after any assignment.
  if (isInFunction) return lasting;
  if (reaching.length > 0) return reaching;
  if (space !== Space.Call) return lasting;
  return lasting.filter((binding) => binding.kind === "item" || binding.frame.kind === "branch");
}

function isPassedOver({ origin }: Binding, space: Space): boolean {
  return space === Space.Call && origin?.site.settings.neverCalled === true;
}
