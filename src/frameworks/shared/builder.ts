// The builder shape: calls on a router add routes to it. Follows routers through variables, fields, calls and results.

import { type ExpressionId, UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView, FunctionView, SymbolView } from "../../model/framework.ts";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import type { TextRange } from "../../model/language.ts";
import type { MiddlewareMark, MountMark, Place, Role, RouteMark, Target } from "../../model/marks.ts";
import { lastAssigned } from "./assignments.ts";
import { wrappedIn } from "./chains.ts";
import { assignedTo, unwrapped } from "./nodes.ts";
import { resultsOf } from "./results.ts";
import { describe, type ValueInfo } from "./values.ts";
import { linesOfCall } from "./view.ts";

/** Reads one call, and returns the router that the call evaluates to. Nothing means that it is an ordinary call. */
export type CallReader = (builder: Builder, call: CallView) => Place | undefined;

export interface BuilderRules {
  readonly framework: string;
  /** By the callee's last name. */
  readonly steps: Readonly<Record<string, CallReader>>;
  /** Tried on every call before `steps`: returns `builder.create(call)` for one that makes a router. */
  readonly creates?: CallReader;
  /** Whether a parameter or field of this type, given as `importOf` gives it, is a router. */
  isRouterType?(names: readonly string[]): boolean;
  /** By the name of the function that makes a router, or of its type. */
  readonly roles?: Readonly<Record<string, Role>>;
}

/** Names that are worth following into a call though this file does not show them to be routers. */
export const ROUTER_NAME =
  /(?:app|application|router|routes?|group|server|api|mux|engine|blueprint|fastify|instance)$/i;
const MAX_DEPTH = 400;

export function readBuilder(file: FileView, rules: BuilderRules): Builder {
  return new Builder(file, rules).read();
}

export class Builder {
  private readonly places = new Map<string, Place>();
  private readonly stepped = new Map<CallView, Place | undefined>();
  /** The places that this file uses as routers. */
  private readonly used = new Set<string>();
  private readonly linked = new Set<number>();
  private readonly routerTypes = new Map<TextRange, boolean>();
  private depth = 0;

  constructor(
    readonly file: FileView,
    readonly rules: BuilderRules,
  ) {}

  read(): this {
    const { file } = this;
    for (const call of file.calls) for (const link of this.chainOf(call)) this.step(link);
    for (const symbol of file.symbols) this.readSymbol(symbol);
    for (const call of file.calls) {
      const place = this.stepped.get(call);
      const left = place && assignedTo(file, call);
      if (left && file.memberAt(left)) this.same(this.placeOf(left), place, call);
      if (!place) this.readArguments(call);
    }
    for (const whole of [file.exported("default"), file.exported("=")]) {
      if (whole && this.isRouter(whole)) this.same({ symbol: 0 }, this.placeOf(whole), whole);
    }
    return this;
  }

  /** The router that a call is made on. */
  on(call: CallView): Place {
    return this.use(call.receiver ? this.placeOf(call.receiver) : placeOfCall(call));
  }

  placeOf(range: TextRange): Place {
    const described = describe(this.file, range);
    const { value } = described;
    const key = `${value.start} ${value.end}`;
    let place = this.places.get(key);
    if (place) return place;
    place = { site: value.start };
    if (this.depth > MAX_DEPTH) return place;
    // A value that depends on itself finds this.
    this.places.set(key, place);
    this.depth++;
    place = this.locate(described) ?? place;
    this.depth--;
    this.places.set(key, place);
    return place;
  }

  /** A parameter of a lambda or of a named function, into which a router is passed. */
  parameterOf(callback: TextRange, index = 0): Place {
    const value = unwrapped(this.file, callback);
    const lambda = this.file.functionAt(value);
    if (lambda) return this.use(parameterPlace(lambda, index));
    const call = this.file.callAt(value);
    return { ...this.placeNamed(call ? this.file.calleeOf(call) : this.file.expressionAt(value)), parameter: index };
  }

  /** A new router of this framework. */
  create(call: CallView, prefix?: string, role = this.roleOf(call.name)): Place {
    return this.declare(placeOfCall(call), prefix, role);
  }

  declare(at: Place, prefix?: string, role?: Role): Place {
    this.file.mark({ type: "router", framework: this.rules.framework, at, prefix, role });
    return this.use(at);
  }

  /** A new router below the one that the call is made on. */
  group(call: CallView, prefix?: string, middleware?: readonly Target[], parent = this.on(call)): Place {
    const child = this.use(placeOfCall(call));
    this.mount(call, { parent, child, prefix, middleware });
    return child;
  }

  mount(call: CallView, mount: Omit<MountMark, "type" | "line">): void {
    const line = this.file.lineAt(call.namePosition);
    this.file.mark({ type: "mount", framework: this.rules.framework, line, ...mount });
  }

  route(call: CallView, route: Pick<RouteMark, "method" | "path"> & Partial<RouteMark>): void {
    const { file, rules } = this;
    const lines = linesOfCall(file, call);
    const on = route.on ?? this.on(call);
    file.mark({ type: "route", framework: rules.framework, needsApplication: true, ...lines, ...route, on });
  }

  middleware(call: CallView, mark: Pick<MiddlewareMark, "middleware"> & Partial<MiddlewareMark>): void {
    const { file, rules } = this;
    const line = file.lineAt(call.namePosition);
    file.mark({ type: "middleware", framework: rules.framework, line, ...mark, on: mark.on ?? this.on(call) });
  }

  /** Notes that a server passes its requests to the value. */
  serve(range: TextRange | undefined): void {
    if (!range) return;
    this.file.mark({ type: "served", at: this.placeOf(range) });
    // What is wrapped on the way has been seen to be used, but the wrapper may give it a prefix.
    for (const inner of wrappedIn(this.file, range)) this.placeOf(inner);
  }

  same(parent: Place, child: Place, where: TextRange): void {
    this.file.mark({ type: "mount", parent, child, isSame: true, line: this.file.lineAt(where.start) });
    if (this.used.has(keyOf(child))) this.use(parent);
  }

  /** Whether this file makes the value as a router or uses it as one. */
  isRouter(range: TextRange): boolean {
    const { value, call, origin } = describe(this.file, range);
    if (call) return this.step(call) !== undefined;
    if (origin?.kind === "parameter")
      return this.used.has(keyOf(parameterPlace(origin.of, origin.index))) || this.isTyped(origin.type);
    if (origin?.kind === "symbol") return this.used.has(keyOf({ symbol: origin.symbol.index }));
    if (origin?.value) {
      const { value: given, call: made } = describe(this.file, origin.value);
      const known = this.places.get(`${given.start} ${given.end}`);
      return known ? this.used.has(keyOf(known)) : made !== undefined && this.step(made) !== undefined;
    }
    return this.file.memberAt(value) !== undefined && this.used.has(keyOf({ of: this.file.expressionAt(value) }));
  }

  /** The unread calls of a chain from its head on, so that no length of chain deepens the stack. */
  private chainOf(last: CallView): CallView[] {
    const chain: CallView[] = [];
    for (let call: CallView | undefined = last; call && !this.stepped.has(call) && call !== chain.at(-1); ) {
      chain.push(call);
      call = call.receiver && this.file.callAt(call.receiver);
    }
    return chain.reverse();
  }

  private step(call: CallView): Place | undefined {
    if (this.stepped.has(call)) return this.stepped.get(call);
    const { steps, creates } = this.rules;
    this.stepped.set(call, undefined);
    const place =
      creates?.(this, call) ?? (Object.hasOwn(steps, call.name) ? steps[call.name]?.(this, call) : undefined);
    this.stepped.set(call, place);
    return place;
  }

  private use(place: Place): Place {
    this.used.add(keyOf(place));
    return place;
  }

  private locate({ value, call, origin }: ValueInfo): Place | undefined {
    const { file } = this;
    if (call) return this.step(call) ?? this.resultOf(call);
    if (origin?.kind === "symbol") return this.link(origin.symbol);
    const declared = origin?.kind === "parameter" ? origin.of.start : (origin?.value ?? origin?.type)?.end;
    const assigned = declared === undefined ? undefined : lastAssigned(file, value, declared);
    if (assigned && this.isRouter(assigned)) return this.placeOf(assigned);
    if (origin?.kind === "parameter") return this.typed(parameterPlace(origin.of, origin.index), origin.type, "given");
    if (origin?.value) return this.typed(this.placeOf(origin.value), origin.type);
    if (origin?.type) return this.typed({ site: origin.type.start }, origin.type);
    const firstResult = origin && lastAssigned(file, value, 0);
    if (firstResult) return this.placeOf(firstResult);
    const of = file.expressionAt(value);
    return of === UNKNOWN ? undefined : this.placeNamed(of);
  }

  /** A default export that is an expression is no declaration, so its file stands for it. */
  private placeNamed(of: ExpressionId): { of: ExpressionId; or?: ExpressionId } {
    const [module = "", name, ...rest] = this.file.importOf(of);
    return name === "default" && rest.length === 0 ? { of, or: this.file.module(module) } : { of };
  }

  private resultOf(call: CallView): Place {
    const { file } = this;
    const at = placeOfCall(call);
    file.mark({ type: "result", at, of: { of: file.calleeOf(call) }, line: file.lineAt(call.namePosition) });
    return at;
  }

  /** Joins a variable or field to its value, once. */
  private link(symbol: SymbolView): Place {
    const place = { symbol: symbol.index };
    if (this.linked.has(symbol.index) || KIND_CATEGORIES[symbol.kind] !== "value") return place;
    this.linked.add(symbol.index);
    if (symbol.value) this.same(place, this.placeOf(symbol.value), symbol);
    return this.typed(place, symbol.type);
  }

  private typed(place: Place, type: TextRange | undefined, undecided: Role = "either"): Place {
    if (!type || !this.isTyped(type)) return place;
    const role = this.roleOf(this.file.importOf(this.file.unwrap(type)).at(-1));
    return this.declare(place, undefined, role === "either" ? undecided : role);
  }

  private roleOf(name = ""): Role | undefined {
    const { roles = {} } = this.rules;
    return Object.hasOwn(roles, name) ? roles[name] : undefined;
  }

  private isTyped(type: TextRange | undefined): boolean {
    if (!type || !this.rules.isRouterType) return false;
    const isRouter = this.routerTypes.get(type) ?? this.rules.isRouterType(this.file.importOf(this.file.unwrap(type)));
    this.routerTypes.set(type, isRouter);
    return isRouter;
  }

  private readSymbol(symbol: SymbolView): void {
    if (KIND_CATEGORIES[symbol.kind] === "value") {
      const isNamed = symbol.value && ROUTER_NAME.test(symbol.name);
      if (isNamed || this.isTyped(symbol.type) || (symbol.value && this.isRouter(symbol.value))) this.link(symbol);
      return;
    }
    for (const result of resultsOf(this.file, symbol)) {
      if (this.isRouter(result) || this.isTyped(symbol.type))
        this.same({ symbol: symbol.index }, this.placeOf(result), result);
    }
  }

  /** A router that is passed to a function gets the routes that the function adds to its parameter. */
  private readArguments(call: CallView): void {
    call.args.forEach((argument, parameter) => {
      const isNamed = argument.end - argument.start < 60 && ROUTER_NAME.test(this.file.text(argument));
      if (!isNamed && !this.isRouter(argument)) return;
      this.mount(call, { parent: this.placeOf(argument), child: { of: this.file.calleeOf(call), parameter } });
    });
  }
}

/** The place of a call's own result. */
export function placeOfCall(call: CallView): Place {
  // Negative, so as to differ from a value that starts at the callee's name.
  return { site: -1 - call.namePosition };
}

function parameterPlace(owner: FunctionView, parameter: number): Place {
  const { symbol } = owner;
  return symbol ? { symbol: symbol.index, parameter } : { site: owner.parameters[parameter]?.start ?? owner.start };
}

function keyOf(place: Place): string {
  return JSON.stringify(place);
}
