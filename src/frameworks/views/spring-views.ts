// The views of Spring MVC and of servlets: the name that a controller returns, its model, and what one view includes.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { decoratorsOf } from "../shared/decorators.ts";
import { literalOf } from "../shared/literals.ts";
import { writtenIn } from "../shared/written.ts";
import {
  answerTo,
  besideFile,
  contextsOf,
  everyMemberOf,
  isInside,
  namesByPath,
  namesToTry,
  type Passed,
  render,
  templateOf,
} from "./rendering.ts";

export const springViews: Framework = {
  id: "spring-views",
  languages: ["java", "kotlin", "thymeleaf", "jsp", "html"],
  mayApply: (path, text) =>
    !/\.(?:java|kt)$/.test(path) || /@Controller\b|ModelAndView|getRequestDispatcher/.test(text),
  bind(file) {
    const template = file.language !== "html" && templateOf(file);
    if (template) file.setReceiver(template, file.supplied(...contextsOf(ENGINE, namesOf(file))));
  },
  read(file) {
    const template = templateOf(file);
    if (template) answerTo(file, ENGINE, namesOf(file), template.index);
    if (template) readIncludes(file);
    else for (const symbol of file.symbols) if (symbol.kind === "method") readMethod(file, symbol);
  },
};

const ENGINE = "jvm";
const NAMES_VIEW = /^(?:ModelAndView|setViewName|getRequestDispatcher)$/;
const ADDS = /^(?:addAttribute|addObject|setAttribute|put)$/;
const FRAGMENT = /\b(?:th:|data-th-|layout:)(?:replace|insert|include|decorate)="(?:~\{)?\s*([\w/.-]+)\s*(?:::|\}|")/g;
const INCLUDE = /<(?:%@\s*include\s+file|jsp:(?:include|forward)\s+page|c:import\s+url)="([\w/.-]+)"/g;

/** A servlet names a page from the root of the web application. */
function namesOf({ path }: FileView): string[] {
  return [...namesByPath(path), ...(/(?<=(?:^|\/)(?:webapp|WebContent)\/).+/.exec(path) ?? [])];
}

function readIncludes(file: FileView): void {
  const passed = [everyMemberOf(file.supplied(...contextsOf(ENGINE, namesOf(file))))];
  for (const { start, groups } of writtenIn(file, file.language === "jsp" ? INCLUDE : FRAGMENT)) {
    const name = groups.find(Boolean) as string;
    const isRelative = file.language === "jsp" && !name.startsWith("/");
    render(file, { engine: ENGINE, names: isRelative ? [besideFile(file, name)] : namesToTry(name), passed }, start);
  }
}

function has(file: FileView, symbol: SymbolView | undefined, annotation: RegExp): boolean {
  return symbol !== undefined && decoratorsOf(file, symbol).some(({ name }) => annotation.test(name));
}

function readMethod(file: FileView, method: SymbolView): void {
  const calls = file.calls.filter((call) => isInside(call, method));
  const returnsName =
    has(file, method.parent, /^Controller$/) &&
    !has(file, method.parent, /^ResponseBody$/) &&
    !has(file, method, /^(?:ResponseBody|ModelAttribute)$/);
  const named = calls.flatMap(({ name, args }) => (NAMES_VIEW.test(name) ? args.slice(0, 1) : []));
  for (const range of [...(returnsName ? (method.function?.results ?? []) : []), ...named]) {
    const constant = file.symbols.find(({ name, parent }) => parent === method.parent && name === file.text(range));
    const name = literalOf(file, constant?.value ?? range);
    if (!name || !/^[\w/.-]+$/.test(name)) continue;
    // A helper of the controller may return any text.
    const isGuess = !named.includes(range) && !name.includes("/") && !has(file, method, /Mapping$|^ExceptionHandler$/);
    const added = calls.flatMap((call) => (ADDS.test(call.name) && call.receiver ? attributeOf(file, call.args) : []));
    const passed = [...added, ...modelAttributes(file, method)];
    render(file, { engine: ENGINE, names: namesToTry(name), passed, isGuess }, range.start, method.index);
  }
}

/** Without a name, an attribute is named after its type. */
function attributeOf(file: FileView, [first, second]: readonly TextRange[]): Passed[] {
  const origin = first && !second ? file.originOf(first) : undefined;
  const name = second ? literalOf(file, first) : origin?.kind === "symbol" ? undefined : nameOfType(file, origin?.type);
  return name && first ? [{ name, value: { of: file.expressionAt(second ?? first) } }] : [];
}

function nameOfType(file: FileView, type: TextRange | undefined): string | undefined {
  return type && /^[A-Z]\w+$/.exec(file.text(type))?.[0].replace(/^./, (letter) => letter.toLowerCase());
}

/** The objects that the method takes, and those that the controller's `@ModelAttribute` methods make. */
function modelAttributes(file: FileView, method: SymbolView): Passed[] {
  const makers = file.symbols.filter(
    (each) => each.parent === method.parent && each.kind === "method" && has(file, each, /^ModelAttribute$/),
  );
  const taken = (method.function?.parameters ?? []).filter(
    (each) => !/@(?!Valid|ModelAttribute)/.test(file.text(each)),
  );
  return [...makers, ...taken].flatMap((each) => {
    const name = /@ModelAttribute\((?:\w+ ?= ?)?"(\w+)"/.exec(file.text(each))?.[1] ?? nameOfType(file, each.type);
    return name && each.type ? [{ name, value: { of: file.instance(file.expressionAt(each.type, "type")) } }] : [];
  });
}
