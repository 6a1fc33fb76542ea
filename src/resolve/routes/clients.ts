// Follows a call through wrappers to a client, and gives the method and whole URL of the request that it makes.

import { type ExpressionId, Op } from "../../model/facts.ts";
import { ANY_METHOD, COMPUTED } from "../../model/marks.ts";
import { type BaseMark, DEFAULT_CLIENT, type RequestMark } from "../../model/requests.ts";
import type { ResolveContext } from "../context.ts";
import { evaluate, settle } from "../evaluate/evaluate.ts";
import { declarationNamedBy, declarationsOf } from "../evaluate/marked.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Value } from "../values.ts";
import { type Activation, HoleFiller } from "./url-holes.ts";

export interface Sent {
  readonly method: string;
  readonly url: string;
  readonly isGuess: boolean;
  /** Whether the caller supplies a part of the path. */
  readonly isOpen: boolean;
  readonly suppliers: ReadonlySet<Activation>;
}

/** A bridge's channel, or the variable or field that holds it. */
type Client = string | Declaration;

const MAX_WRAPPERS = 8;
/** Bounds the marks that are visited for one call. */
const MAX_VISITS = 64;
const ABSOLUTE = /^(?:[a-z]+:)?\/\//i;
const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
/** A value of a library's type, of whose base nothing is seen. */
const FOREIGN_CLIENT = /\b(?:\w*AxiosInstance|KyInstance|\$Fetch)$/;
const BASELESS_CLIENT = /\bHttpClient$/;

export class Clients {
  /** The marks through which a caller's path has passed. */
  readonly wrappers = new Set<RequestMark>();
  private readonly bases = new Map<Client | undefined, string>();
  private readonly marksBySymbol = new Map<Unit, Map<number, RequestMark[]>>();
  private visitsLeft = 0;

  constructor(
    private readonly context: ResolveContext,
    units: readonly Unit[],
  ) {
    const marks = units.flatMap((unit) => unit.marks.flatMap((mark) => (mark.type === "base" ? { unit, mark } : [])));
    for (const { unit, mark } of marks) if (mark.from === undefined) this.addBase(unit, mark);
    if (!this.bases.has(DEFAULT_CLIENT)) this.bases.set(DEFAULT_CLIENT, "");
    for (const { unit, mark } of marks) if (mark.from !== undefined) this.addBase(unit, mark);
  }

  sentBy(unit: Unit, mark: RequestMark): Sent[] {
    this.visitsLeft = MAX_VISITS;
    return this.follow(mark, { unit, holes: mark.holes }, 0);
  }

  private follow(mark: RequestMark, at: Activation, depth: number): Sent[] {
    if (depth > MAX_WRAPPERS || --this.visitsLeft < 0) return [];
    if (mark.client === undefined) return [this.sent(mark, at, "", false)];
    const client = this.valueOf(at.unit, mark.client);
    const base = this.bases.get(this.clientOf(at.unit, mark.client));
    if (base !== undefined) return [this.sent(mark, at, base, false)];
    if (client?.kind === "foreign" && BASELESS_CLIENT.test(client.name)) return [this.sent(mark, at, "", false)];
    const passed = this.throughWrappers(mark, at, depth);
    if (passed.length > 0) return passed;
    const isStandard = client?.kind === "typed" && client.declaration.unit.isPrelude;
    const isLikely =
      client?.kind === "foreign" && FOREIGN_CLIENT.test(client.name) ? true : mark.isLikely && !isStandard;
    return isLikely ? [this.sent(mark, at, COMPUTED, true)] : [];
  }

  /** The requests of the called function whose paths come from this call's arguments. */
  private throughWrappers({ call }: RequestMark, at: Activation, depth: number): Sent[] {
    if (!call) return [];
    const { declarations, isCertain } = declarationsOf(this.context, at.unit, { of: call.callee });
    const callee = at.unit.expression(call.callee);
    const receiver = callee.op === Op.Member ? this.valueOf(at.unit, callee.object) : undefined;
    const self = (call.isOnSelf && at.self) || receiver;
    const caller = { from: at, args: call.args };
    const all = declarations.flatMap(({ unit, index }) =>
      this.marksOf(unit, index).flatMap((inner) => {
        const sent = this.follow(inner, { unit, holes: inner.holes, caller, self }, depth + 1);
        const passed = sent.filter(({ suppliers }) => suppliers.has(at));
        if (passed.length > 0) this.wrappers.add(inner);
        return passed;
      }),
    );
    // A wrapper that makes several requests may choose among them by its arguments.
    const isSure = isCertain && new Set(all.map(({ method, url }) => `${method} ${url}`)).size === 1;
    return isSure ? all : all.map((each) => ({ ...each, isGuess: true }));
  }

  private marksOf(unit: Unit, symbol: number): RequestMark[] {
    const group = (): Map<number, RequestMark[]> =>
      Map.groupBy(
        unit.marks.filter((mark) => mark.type === "request"),
        (mark) => mark.symbol,
      );
    const marks = this.marksBySymbol.getOrInsertComputed(unit, group).get(symbol) ?? [];
    return marks.filter(({ holes }) => holes?.some((hole) => "parameter" in hole));
  }

  private sent(mark: RequestMark, at: Activation, base: string, isGuess: boolean): Sent {
    const method = new HoleFiller(this.context).fill(mark.method, at).toUpperCase();
    const filler = new HoleFiller(this.context);
    const url = joinUrl(base, filler.fill(mark.path, at));
    const { isOpen, suppliers } = filler;
    return {
      method: METHOD.test(method) ? method : ANY_METHOD,
      url,
      isGuess: isGuess || mark.isGuess === true,
      isOpen,
      suppliers,
    };
  }

  /** A client that is given different bases has a computed one. */
  private addBase(unit: Unit, mark: BaseMark): void {
    const client = this.clientOf(unit, mark.client);
    if (!client || (client === DEFAULT_CLIENT && unit.isTest)) return;
    const base =
      mark.from === undefined
        ? new HoleFiller(this.context).fill(mark.path, { unit, holes: mark.holes })
        : (this.bases.get(this.clientOf(unit, mark.from)) ?? COMPUTED);
    const known = this.bases.get(client) ?? base;
    this.bases.set(client, known === base ? base : COMPUTED);
  }

  private clientOf(unit: Unit, id: ExpressionId): Client | undefined {
    const value = this.valueOf(unit, id);
    return value?.kind === "bridge" ? value.channel : declarationNamedBy(this.context, unit, id);
  }

  private valueOf(unit: Unit, id: ExpressionId): Value | undefined {
    const { context } = this;
    const value = context.attempt(() => settle(context, evaluate(context, unit, id)));
    return value?.kind === "all" && value.items[0]?.kind === "bridge" ? value.items[0] : value;
  }
}

function joinUrl(base: string, path: string): string {
  if (!base || ABSOLUTE.test(path) || path.startsWith(COMPUTED)) return path;
  return `${base.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
}
