// Asks TypeScript's checker what each name in one file means.

import type TS from "typescript-5";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import type { Collector, Meaning, NameUse } from "./collector.ts";

const MAX_RENAMES = 4;
/** TypeScript also breaks lines at a lone CR and at U+2028, which the index does not. */
const lineStarts = new WeakMap<TS.SourceFile, number[]>();

export class FileChecker {
  private readonly path: string;

  constructor(
    private readonly ts: typeof TS,
    private readonly checker: TS.TypeChecker,
    private readonly collector: Collector,
    private readonly file: TS.SourceFile,
  ) {
    this.path = collector.pathOf(file.fileName);
  }

  collect(): void {
    const { ts } = this;
    const pending: TS.Node[] = [this.file];
    // A long chain of operators is deeper than the stack.
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (ts.isMemberName(node)) this.visit(node);
      else if (!ts.isJsxClosingElement(node)) {
        const children: TS.Node[] = [];
        ts.forEachChild(node, (child) => void children.push(child));
        for (const child of children.reverse()) pending.push(child);
      }
    }
  }

  private visit(node: TS.MemberName): void {
    const { ts, checker, collector } = this;
    const { parent } = node;
    const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
    const use = isMember || (ts.isQualifiedName(parent) && parent.right === node) ? parent : node;
    const kind = this.kindOf(use);
    if (kind === undefined || (isMember && kind === "references" && !collector.names.has(node.text))) return;
    const symbol = ts.isShorthandPropertyAssignment(parent)
      ? checker.getShorthandAssignmentValueSymbol(parent)
      : checker.getSymbolAtLocation(node);
    const setter = this.isAssigned(use) ? symbol?.declarations?.filter(ts.isSetAccessorDeclaration) : undefined;
    const isType = ts.isPartOfTypeNode(use) || kind === "implements";
    const declarations = setter?.length ? setter : this.declarationsOf(symbol, isType);
    const meanings = declarations.map((each) => (kind === "calls" && this.renamedBy(each, 0)) || this.meaningOf(each));
    if (meanings.every((meaning) => meaning === undefined)) return;
    const start = node.getStart(this.file);
    const { text } = this.file;
    const [line, lineStart, lineEnd] = lineAt(this.file, start);
    const [before, after] = [text.slice(lineStart, start), text.slice(node.end, lineEnd)];
    const site = { kind, path: this.path, line, name: node.text, before, after };
    collector.add(site, meanings);
    if (!ts.isNewExpression(use.parent) || kind !== "instantiates" || meanings.length > 1) return;
    const made = checker.getResolvedSignature(use.parent)?.declaration;
    const [body] = made && ts.isConstructorDeclaration(made) ? this.constructorsOf(made.parent) : [];
    if (typeof body === "object") collector.add({ ...site, kind: "calls", name: body.name }, [body]);
  }

  /** Nothing for the name of a declaration. */
  private kindOf(use: TS.Node): NameUse["kind"] | undefined {
    const { ts } = this;
    const { parent } = use;
    if (ts.isNonNullExpression(parent) || ts.isParenthesizedExpression(parent)) return this.kindOf(parent);
    if (ts.isCallExpression(parent) && parent.expression === use) return "calls";
    if (ts.isTaggedTemplateExpression(parent) && parent.tag === use) return "calls";
    if (ts.isNewExpression(parent) && parent.expression === use) return "instantiates";
    if (ts.isJsxOpeningLikeElement(parent) && parent.tagName === use)
      return ts.isIdentifier(use) && /^[a-z]/.test(use.text) ? undefined : "renders";
    if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent)) {
      const isLocal = ts.isExportSpecifier(parent) && !parent.parent.parent.moduleSpecifier;
      return use !== (parent.propertyName ?? parent.name) ? undefined : isLocal ? "references" : "imports";
    }
    if (ts.isImportClause(parent)) return "imports";
    if (ts.isExpressionWithTypeArguments(parent) && ts.isHeritageClause(parent.parent))
      return parent.parent.token === ts.SyntaxKind.ExtendsKeyword ? "extends" : "implements";
    const isDeclared = (parent as TS.NamedDeclaration).name === use && !ts.isShorthandPropertyAssignment(parent);
    return isDeclared ? undefined : "references";
  }

  private isAssigned(use: TS.Node): boolean {
    const { ts } = this;
    const { parent } = use;
    return (
      ts.isBinaryExpression(parent) && parent.left === use && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken
    );
  }

  /** One for each thing that the name may be: overloads, accessors and merged declarations count once. */
  private declarationsOf(named: TS.Symbol | undefined, isType: boolean): TS.Declaration[] {
    const { ts, checker } = this;
    const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    const all = symbol?.declarations?.filter((each) => !ts.isSourceFile(each)) ?? [];
    if (all.length < 2) return all;
    const isOnlyType = (each: TS.Node): boolean => ts.isInterfaceDeclaration(each) || ts.isTypeAliasDeclaration(each);
    const fitting = all.filter((each) => isOnlyType(each) === isType && !ts.isModuleDeclaration(each));
    // The members of a union have an owner each.
    const ownerOf = (each: TS.Declaration): unknown => (each as { symbol?: TS.Symbol }).symbol;
    return [...Map.groupBy(fitting.length > 0 ? fitting : all, ownerOf).values()].map(
      (group) => group.find((each) => (each as TS.FunctionDeclaration).body) ?? (group[0] as TS.Declaration),
    );
  }

  private meaningOf(declaration: TS.Declaration): Meaning {
    const { ts, collector } = this;
    const isProperty = ts.isParameterPropertyDeclaration(declaration, declaration.parent);
    if ((ts.isParameter(declaration) && !isProperty) || ts.isTypeParameterDeclaration(declaration)) return undefined;
    const file = declaration.getSourceFile();
    const name = ts.getNameOfDeclaration(declaration);
    const [line] = lineAt(file, (name ?? declaration).getStart(file));
    // Only a default export is a symbol without a name of its own; an index signature is none.
    const isExport = ts.isSourceFile(declaration.parent);
    const text = name ? ((name as TS.Identifier).text ?? name.getText(file)) : isExport ? undefined : "";
    return collector.declaredAt(collector.pathOf(file.fileName), line, text);
  }

  /** The function for which a constant, a destructured name or a shorthand property is only another name. */
  private renamedBy(declaration: TS.Declaration, depth: number): Meaning {
    const [only, other] = depth < MAX_RENAMES ? this.declarationsOf(this.originOf(declaration), false) : [];
    if (!only || other) return undefined;
    const meaning = this.renamedBy(only, depth + 1) ?? this.meaningOf(only);
    return typeof meaning === "object" && KIND_CATEGORIES[meaning.kind] === "callable" ? meaning : undefined;
  }

  private originOf(declaration: TS.Declaration): TS.Symbol | undefined {
    const { ts, checker } = this;
    if (ts.isShorthandPropertyAssignment(declaration)) return checker.getShorthandAssignmentValueSymbol(declaration);
    if (ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent)) {
      const key = declaration.propertyName ?? declaration.name;
      if (!ts.isIdentifier(key) || declaration.initializer || declaration.dotDotDotToken) return undefined;
      return checker.getTypeAtLocation(declaration.parent).getProperty(key.text);
    }
    const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    const value = isConstant || ts.isPropertyAssignment(declaration) ? declaration.initializer : undefined;
    const isName = value && (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value));
    return isName ? checker.getSymbolAtLocation(value) : undefined;
  }

  private constructorsOf({ members }: TS.ClassLikeDeclaration): Meaning[] {
    return members
      .filter((each) => this.ts.isConstructorDeclaration(each) && each.body)
      .map((each) => {
        const file = each.getSourceFile();
        const [line] = lineAt(file, each.getStart(file));
        return this.collector.declaredAt(this.collector.pathOf(file.fileName), line, "constructor");
      });
  }
}

function lineAt(file: TS.SourceFile, offset: number): [line: number, start: number, end: number | undefined] {
  const starts = lineStarts.get(file) ?? [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  lineStarts.set(file, starts);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return [low + 1, starts[low] as number, starts[high]];
}
