// What the bridges share: a script's handle on something offered elsewhere, and the members of a native class.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratorsOf } from "./decorators.ts";
import { givenValue, literalOf } from "./literals.ts";
import { childRanges, fieldRange, parentRange, typeOf } from "./nodes.ts";

export const ANDROID = ["java", "kotlin"];
export const REACT_NATIVE = /^react-native(?:$|\/)/;

const WRAPPER = /^(?:parenthesized|non_null|as|satisfies)_expression$/;

/** Makes expressions stand for channels. A declared type or a cast adds its members, where it would hide theirs. */
export function bindHandles(file: FileView, handles: readonly (readonly [TextRange, ExpressionId])[]): void {
  if (handles.length === 0) return;
  const byStart = new Map(handles.map(([range, value]) => [`${range.start} ${range.end}`, value]));
  const typings = file.nodesOf("as_expression", "variable_declarator", "public_field_definition").flatMap((node) => {
    const isCast = typeOf(node) === "as_expression";
    const [value, type] = isCast ? childRanges(node) : [fieldRange(node, "value"), fieldRange(node, "type")];
    const given = value && type && givenValue(file, value);
    const handle = given && byStart.get(`${given.start} ${given.end}`);
    return type && handle !== undefined ? [{ range: isCast ? node : type, type, handle }] : [];
  });
  for (const [range, value] of handles) file.standsFor(range, value);
  for (const { range, type, handle } of typings)
    file.standsFor(range, file.all([handle, file.instance(file.expressionAt(type, "type"))]));
}

/** The channels of a module that a call loads, with the members of the call's type argument. */
export function handleOf(file: FileView, call: CallView, channels: readonly string[]): ExpressionId {
  const types = call.typeArguments.map((type) => file.instance(file.expressionAt(type, "type")));
  return file.all([...channels.map((channel) => file.bridge(channel)), ...types]);
}

/** Makes a call stand for a native view, which whatever holds the call renders. */
export function bindView(file: FileView, call: CallView, channel: string, name: string): void {
  const view = file.member(file.bridge(channel), name);
  for (let at: TextRange | undefined = call; at && (at === call || WRAPPER.test(typeOf(at))); at = parentRange(at))
    file.standsFor(at, view);
  file.refer("renders", view, call.namePosition);
}

/** The calls of what one of these modules exports, with its names below the module. */
export function callsInto(file: FileView, module: RegExp, name: RegExp): { call: CallView; name: string }[] {
  return file.calls.flatMap((call) => {
    const [source = "", ...names] = name.test(call.name) ? importedNames(file, call.callee) : [];
    return module.test(source) ? [{ call, name: names.filter((each) => each !== "default").join(".") }] : [];
  });
}

/** As `importOf`, for `bind`: it leaves the expression unbuilt. */
export function importedNames(file: FileView, range: TextRange): readonly string[] {
  const member = file.memberAt(range);
  if (member) return member.object ? [...importedNames(file, member.object), member.name] : [];
  if (file.callAt(range) || (range.node?.namedChildCount ?? 0) > 0) return [];
  return file.importOf(file.named(file.text(range), range.start));
}

/** Each class or extension with its methods. */
export function classesOf(file: FileView): { type: SymbolView; methods: readonly SymbolView[] }[] {
  const types = file.symbols.filter(({ kind }) => kind === "class" || kind === "extension");
  const methods = Map.groupBy(
    file.symbols.filter((symbol) => symbol.function),
    // C++ in a method can cost Objective-C the class around it.
    ({ kind, parent, start }) =>
      kind === "method" && parent?.index === 0 ? types.findLast((type) => type.start < start) : parent,
  );
  return types.map((type) => ({ type, methods: methods.get(type) ?? [] }));
}

/** To scripts, of which some are named for one platform. */
export function offer(file: FileView, channel: string, name: string, { index }: Pick<SymbolView, "index">): void {
  const others = ANDROID.includes(file.language) ? [".ios.", ".macos."] : [".android."];
  file.mark({ type: "offer", channel, name, symbol: index, notFor: [...others, ".windows.", ".web."] });
}

/** The last names of a class's supertypes, without arguments. */
export function supertypesOf(file: FileView, type: SymbolView): string[] {
  return type.supertypes.map((each) => /(\w+)\s*(?:[<(]|$)/.exec(file.text(each))?.[1] ?? "");
}

/** What stands before a symbol's name: its attributes and modifiers. */
export function headOf(file: FileView, symbol: SymbolView): string {
  return file.text({ start: symbol.start, end: symbol.nameStart });
}

/** A literal, or a constant of the file that holds one. */
export function constantOf(file: FileView, range: TextRange | undefined, around?: SymbolView): string | undefined {
  const literal = literalOf(file, range);
  if (!range || literal !== undefined) return literal;
  const [name, owner = around?.name] = file.text(range).split(".").reverse();
  const constant = file.symbols.find(
    (each) => each.name === name && [each.parent, each.parent?.parent].some((at) => at && at.name === owner),
  );
  return literalOf(file, constant?.value);
}

/** The name that an Android module or view manager gives itself. */
export function androidName(file: FileView, type: SymbolView, methods: readonly SymbolView[]): string | undefined {
  const annotation = decoratorsOf(file, type).find(({ name }) => name === "ReactModule");
  const returned = methods.find(({ name }) => name === "getName")?.function?.results ?? [];
  return (
    (returned.length === 1 ? constantOf(file, returned[0], type) : undefined) ??
    constantOf(file, annotation?.args.get("name"), type)
  );
}

/** The name under which an Objective-C class is exported, without React Native's own prefix. */
export function exportedName(file: FileView, type: SymbolView, methods: readonly SymbolView[]): string | undefined {
  // The grammar is not shown these macros.
  const macro = /^[ \t]*(?:@interface\s+)?RCT_(?:EXPORT|EXTERN)_\w*MODULE\w*\(\s*@?"?(\w*)/m.exec(file.text(type));
  const returned = methods.find(({ name }) => name === "moduleName")?.function?.results[0];
  const name = macro ? macro[1] || type.name : returned && /^@"(\w+)"$/.exec(file.text(returned))?.[1];
  return name?.replace(/^(?:RCT|RK)/, "");
}
