// The expression language of JSP and Thymeleaf, in which `owner.name` runs `getName()`.

import type { LookupRules, TextRange, TokenMatch } from "../../model/language.ts";
import { accessorNames } from "../kotlin/getters.ts";
import { wordSet } from "../shared/words.ts";
import { Code, type CodeRules } from "./code.ts";

export const BEAN_LOOKUP: Partial<LookupRules> = { readingCalls: true, otherNames: accessorNames };

const RULES: CodeRules = {
  reserved: wordSet("and or not eq ne lt gt le ge div mod empty true false null instanceof new T"),
};

/** With `object`, bare names are its members. Gives the range that stands for the value. */
export function readBeanExpression(
  text: string,
  range: TextRange,
  matches: TokenMatch[],
  object?: TextRange,
): TextRange {
  const code = new BeanCode(text, range, RULES, matches);
  code.object = object;
  return code.expression(0, code.length);
}

class BeanCode extends Code {
  object: TextRange | undefined;

  protected override operand(at: number): number | undefined {
    return this.object && this.isWord(at) && !this.reserved.has(this.text(at))
      ? this.member(at, this.object, at)
      : undefined;
  }

  protected override suffix(): undefined {
    return undefined;
  }
}
