// One file's references in, its edges out. An edge is certain only when a look-up proves it.

import type { DecodedExpression } from "../model/expressions.ts";
import { type ExpressionId, Flag, Op, type ReferenceFact, Space } from "../model/facts.ts";
import { type EdgeKind, type Evidence, PROOFS } from "../model/graph.ts";
import { mentionIn } from "../model/mentions.ts";
import { fileNameOf } from "../text/paths.ts";
import { type Arguments, acceptsCount, suits } from "./evaluate/arguments.ts";
import { isImportedBy } from "./evaluate/bridges.ts";
import { throughOperator } from "./evaluate/calls.ts";
import { evaluate, instanceOf, isCalledByReading, MAX_READ_OVERLOADS, meaningOf, settle } from "./evaluate/evaluate.ts";
import { modulesOf } from "./evaluate/namespaces.ts";
import { chooseOverloads, mayCallLibrary, withoutHidden } from "./evaluate/overloads.ts";
import { wholeValueOf } from "./evaluate/scopes.ts";
import { constructorsOf } from "./evaluate/type-members.ts";
import { guessCallee } from "./guess.ts";
import { isContract, metInterfaces, overridden } from "./hierarchy.ts";
import { Key } from "./incremental/keys.ts";
import type { Repository } from "./repository.ts";
import { Run } from "./run.ts";
import { type Declaration, parentOf, type Unit } from "./unit.ts";
import { type Candidate, type Named, named, type Value } from "./values.ts";

export interface ResolvedEdge {
  readonly kind: EdgeKind;
  /** Positions in the facts of the resolved file and of the file at `targetPath`. */
  readonly source: number;
  readonly target: number;
  readonly targetPath: string;
  readonly line: number;
  readonly evidence: Evidence;
}

export interface Resolution {
  readonly edges: readonly ResolvedEdge[];
  /** The keys of everything that was looked up, found or not. */
  readonly lookups: Int32Array;
}

interface Reference {
  readonly kind: EdgeKind;
  readonly expression: ExpressionId;
  /** The position of the symbol that it stands in. */
  readonly source: number;
  readonly line: number;
}

/** A site with more candidates than this gets no edge. */
const MAX_CANDIDATES = 4;
/** A doubtful mention is noise, where a doubtful call is a lead. */
const MAX_MENTION_CANDIDATES = 2;
/** Bounds constants that rename constants. */
const MAX_ALIAS_HOPS = 4;

export function resolveFile(repository: Repository, path: string): Resolution {
  const unit = repository.unit(path);
  const run = new Run(repository);
  const edges: ResolvedEdge[] = [];
  if (unit) {
    const builder = new EdgeBuilder(run, unit, edges);
    for (let at = 0; at < unit.references.length; at++) {
      const [kind, expression, source, line] = unit.references.at(at) as ReferenceFact;
      builder.link({ kind, expression, source, line });
    }
    for (const declaration of unit.declarations) {
      const dispatches = run.attempt(() => [...overridden(run, declaration), ...metInterfaces(run, declaration)]);
      for (const { kind, target, evidence } of dispatches ?? []) {
        builder.add(kind, declaration.index, declaration.line, target, evidence);
      }
    }
    unit.forgetExpressions();
  }
  run.end();
  return { edges, lookups: repository.takeLookups() };
}

/** Turns the references of one file into edges. */
class EdgeBuilder {
  /** The name that the current reference mentions, until it has an edge to something of that name. */
  private unlinked: string | undefined;
  private readonly expressionAt = (id: ExpressionId): DecodedExpression => this.unit.expression(id);

  constructor(
    private readonly run: Run,
    private readonly unit: Unit,
    private readonly edges: ResolvedEdge[],
  ) {}

  link(reference: Reference): void {
    const name = mentionIn(reference.expression, this.expressionAt)?.name;
    const before = this.edges.length;
    this.unlinked = name;
    const isDone = this.run.attempt(() => {
      this.addEdgesOf(reference);
      return true;
    });
    if (!isDone) {
      this.edges.length = before;
      this.unlinked = name;
    }
    if (this.unlinked !== undefined) this.run.repository.noteUnlinked(this.unit.rules.family, this.unlinked);
  }

  add(kind: EdgeKind, source: number, line: number, target: Declaration, proof: Evidence): void {
    if (target.unit.isPrelude) return;
    const evidence = isImportedBy(this.unit.rules, target) && PROOFS[proof].certain ? "bridge name" : proof;
    this.run.repository.noteName(target.name);
    if (target.name === this.unlinked) this.unlinked = undefined;
    this.edges.push({ kind, source, target: target.index, targetPath: target.unit.path, line, evidence });
  }

  private addEdgesOf(reference: Reference): void {
    const { kind, expression: id, source, line } = reference;
    const expression = this.unit.expression(id);
    if (expression.op === Op.Call || expression.op === Op.New) {
      if (kind !== "extends" && kind !== "implements")
        this.linkCall(reference, expression.callee, { unit: this.unit, ids: expression.args });
      return;
    }
    const head = this.headOf(id);
    const value = evaluate(this.run, this.unit, head);
    const shared =
      value.kind === "namespace" && (kind === "implements" || (kind === "imports" && expression.op !== Op.Module));
    const [module, ...others] = shared ? modulesOf(this.run, value, this.unit) : [];
    if (module && others.length === 0) this.add(kind, source, line, module, "import");
    else if (kind === "imports") this.linkImport(reference, value, expression);
    else if (value.kind === "module" && (expression.op === Op.Module || kind === "implements"))
      this.add(kind, source, line, value.declaration, "import");
    else if (value.kind === "named")
      this.linkName(reference, head, kind === "references" ? value : this.throughAliases(value));
  }

  /** An expression without its type arguments. */
  private headOf(id: ExpressionId): ExpressionId {
    const expression = this.unit.expression(id);
    return expression.op === Op.Apply ? this.headOf(expression.base) : id;
  }

  private linkName({ kind, source, line }: Reference, id: ExpressionId, value: Named): void {
    // Reading a computed property runs it.
    const expression = this.unit.expression(id);
    const isCallee = "space" in expression && expression.space === Space.Call;
    const read = kind === "references" && !isCallee ? value.candidates.filter(isCalledByReading) : [];
    const all = read.length > 0 ? read : value.candidates;
    const candidates =
      this.unit.rules.overloads && all.length > 1 && all.length <= MAX_READ_OVERLOADS
        ? narrowed(this.run, all, read.length > 0)
        : all;
    const [first] = candidates as [Candidate];
    const isOwnHeader =
      kind === "references" &&
      first.declaration.unit === this.unit &&
      first.declaration.index === source &&
      first.declaration.line === line;
    // A part of an open type is no better a target than any other, least of all the part around the mention.
    const isAround =
      kind === "references" &&
      first.declaration.namespace !== undefined &&
      this.isInside(source, first.declaration.namespace);
    if (isOwnHeader || isAround || (kind === "references" && first.declaration.category === "module")) return;
    const from = kind === "implements" || kind === "extends" ? this.typeBehind(source) : source;
    const conforms = kind === "extends" && isContract(first.declaration) && !isContract(this.unit.declaration(from));
    const actual = read.length > 0 ? "calls" : conforms ? "implements" : kind;
    this.addAll(actual, from, line, candidates, this.evidenceFor(id, value, candidates));
  }

  private isInside(symbol: number, namespace: string): boolean {
    const declaration = this.unit.declarations[symbol];
    return (
      declaration !== undefined && (declaration.namespace === namespace || this.isInside(declaration.parent, namespace))
    );
  }

  /** An extension speaks for the type that it extends, when that is in the same file. */
  private typeBehind(source: number): number {
    const { owner, kind } = this.unit.declaration(source);
    const type =
      kind === "extension" && owner !== undefined
        ? instanceOf(this.run, evaluate(this.run, this.unit, owner))
        : undefined;
    return type?.kind === "typed" && type.declaration.unit === this.unit ? type.declaration.index : source;
  }

  private linkImport({ source, line }: Reference, value: Value, expression: DecodedExpression): void {
    if (value.kind === "module") this.add("imports", source, line, value.declaration, "import");
    else if (value.kind === "named" && !value.isBridged) {
      const isCertain = value.candidates.length === 1 && !value.isDoubtful;
      this.addAll("imports", source, line, value.candidates, isCertain ? "import" : "one of several definitions");
    } else if (value.kind === "namespace" && expression.op === Op.Module) {
      const file = this.mainFileOf(value.name);
      if (file) this.add("imports", source, line, file, "import");
    }
  }

  /** The file that stands for a package: the one named after it, else the first. */
  private mainFileOf(namespace: string): Declaration | undefined {
    const { repository } = this.run;
    const paths = repository.pathsOffering(Key.namespace(this.unit.rules.family, namespace));
    const stem = `${fileNameOf(namespace)}.`;
    for (const path of [...paths.filter((each) => fileNameOf(each).startsWith(stem)), ...paths]) {
      const file = repository.unit(path)?.file;
      if (file?.namespace === namespace && !(file.flags & (Flag.Test | Flag.Inactive))) return file;
    }
    return undefined;
  }

  private linkCall(reference: Reference, calleeId: ExpressionId, args: Arguments): void {
    const { kind, source, line } = reference;
    const { run, unit } = this;
    const head = this.headOf(calleeId);
    const op = unit.expression(head).op;
    let value = evaluate(run, unit, calleeId);
    if (op === Op.Super || op === Op.Self) {
      const type = value.kind === "all" ? value.items[0] : value;
      if (type?.kind === "typed" && (!type.isType || op === Op.Super)) {
        this.linkConstructor(reference, type, args);
        return;
      }
    }
    if (value.kind === "module") value = wholeValueOf(run, value.declaration) ?? value;
    if (value.kind === "typed" && value.isType) value = named([value.declaration]);
    if (value.kind !== "named") {
      const guesses = guessCallee(run, unit, head, value, args, unit.declaration(source));
      for (const guess of guesses) this.add(kind, source, line, guess, "name only");
      return;
    }
    const aliased = this.throughAliases(value);
    if (aliased.isBridged && !aliased.isDoubtful) {
      this.addAll(kind, source, line, aliased.candidates, "bridge name");
      return;
    }
    if (isNaming(op)) this.linkCallee(reference, head, aliased, args);
  }

  private linkCallee(reference: Reference, head: ExpressionId, aliased: Named, args: Arguments): void {
    const { kind, source, line } = reference;
    const { run, unit } = this;
    const callee = kind === "calls" ? throughOperator(run, aliased, args) : aliased;
    const candidates = chooseOverloads(run, callee, args);
    // When no known overload suits the call, it is of one that the repository does not declare, or does not show.
    const isUnsuited =
      (unit.rules.overloads || unit.rules.strictArity) && !callee.candidates.some((each) => suits(each, callee, args));
    if (isUnsuited && unit.rules.strictArity) return;
    const isQualified = unit.expression(head).op === Op.Member;
    const isDoubtful = isUnsuited || mayCallLibrary(run, candidates[0] as Candidate, args, isQualified);
    const evidence = isDoubtful ? "one of several definitions" : this.evidenceFor(head, callee, candidates);
    const { declaration } = candidates[0] as Candidate;
    const makesInstance = declaration.category === "type" || declaration.kind === "variant" || kind === "instantiates";
    if (!makesInstance) {
      // Calling a field runs whatever it holds at the time.
      this.addAll(declaration.kind === "field" ? "references" : kind, source, line, candidates, evidence);
      return;
    }
    const converts = kind === "calls" && (unit.rules.callingTypeConverts || declaration.kind === "object");
    const making = kind === "renders" || declaration.kind === "component" ? "renders" : "instantiates";
    this.addAll(converts ? "references" : making, source, line, candidates, evidence);
    if (!converts && candidates.length === 1 && !callee.isDoubtful)
      this.linkConstructor(reference, instanceOf(run, callee), args);
  }

  private linkConstructor({ source, line }: Reference, type: Value, args: Arguments): void {
    const constructors = type.kind === "typed" && constructorsOf(this.run, type, this.unit);
    if (!constructors) return;
    const candidates = chooseOverloads(this.run, constructors, args);
    // Otherwise it is one that the compiler supplies.
    if (this.unit.rules.overloads && !constructors.candidates.some((each) => suits(each, constructors, args))) return;
    const isCertain = candidates.length === 1 && !constructors.isDoubtful;
    this.addAll("calls", source, line, candidates, isCertain ? "receiver type" : "one of several definitions");
  }

  /** A constant that only renames a function or type stands for it. A field may be given another value. */
  private throughAliases(value: Named, hops = 0): Named {
    const [only] = value.candidates as [Candidate];
    const { kind, unit, value: id } = only.declaration;
    const isConstant =
      kind === "constant" || (kind === "variable" && parentOf(only.declaration)?.category === "module");
    const op = id === undefined ? undefined : unit.expression(id).op;
    if (value.candidates.length > 1 || !isConstant || hops > MAX_ALIAS_HOPS || (op !== Op.Name && op !== Op.Member))
      return value;
    const inner = meaningOf(this.run, only);
    if (inner.kind === "named" && inner.isBridged && !value.isDoubtful) return inner;
    if (inner.kind !== "named" || inner.isDoubtful || inner.candidates.length > 1) return value;
    const target = this.throughAliases({ ...inner, isDoubtful: value.isDoubtful }, hops + 1);
    const { category, unit: home } = (target.candidates[0] as Candidate).declaration;
    return (category === "callable" || category === "type") && !home.isPrelude ? target : value;
  }

  private addAll(
    kind: EdgeKind,
    source: number,
    line: number,
    candidates: readonly Candidate[],
    evidence: Evidence,
  ): void {
    if (candidates.length > (kind === "references" ? MAX_MENTION_CANDIDATES : MAX_CANDIDATES)) return;
    for (const { declaration, offer } of candidates)
      if (!offer?.notFor?.some((part) => this.unit.path.includes(part)))
        this.add(kind, source, line, declaration, evidence);
  }

  private evidenceFor(id: ExpressionId, value: Named, chosen: readonly Candidate[]): Evidence {
    if (value.isBridged && !value.isDoubtful) return "bridge name";
    if (chosen.length > 1 || value.isDoubtful) return "one of several definitions";
    const expression = this.unit.expression(id);
    const { declaration } = chosen[0] as Candidate;
    if (expression.op === Op.Member) {
      const isImport = this.unit.expression(expression.object).op === Op.Module;
      const isMember = isInType(declaration) && !value.isOnType;
      return isMember && !this.isStatic(expression.object) ? "receiver type" : isImport ? "import" : "qualified name";
    }
    if (expression.op === Op.Within && isInType(declaration) && expression.space !== Space.Type) return "receiver type";
    const { namespace } = this.unit.file;
    const isNear =
      declaration.unit === this.unit || (namespace !== undefined && namespace === declaration.unit.file.namespace);
    return isNear ? "lexical scope" : "import";
  }

  private isStatic(id: ExpressionId): boolean {
    const { kind } = settle(this.run, evaluate(this.run, this.unit, id));
    return kind === "module" || kind === "namespace";
  }
}

/** A variable that holds the result of a call, or a parameter, names nothing. */
function isNaming(op: DecodedExpression["op"]): boolean {
  return (
    op === Op.Name || op === Op.Member || op === Op.Within || op === Op.Symbol || op === Op.Either || op === Op.Self
  );
}

function narrowed(run: Run, candidates: readonly Candidate[], isCalled: boolean): readonly Candidate[] {
  const suited = candidates.filter(({ declaration }) => !isCalled || acceptsCount(declaration, 0));
  const isCallable = candidates.every(({ declaration }) => declaration.category === "callable");
  return isCallable && suited.length > 0 ? withoutHidden(run, suited) : candidates;
}

function isInType(declaration: Declaration): boolean {
  return declaration.ownerName !== undefined || parentOf(declaration)?.category !== "module";
}
