// What the readers of templates and the frameworks that render them agree on.

import type { TextRange } from "./language.ts";

/** Its range ends with its end tag. */
export interface MarkupElement extends TextRange {
  readonly name: string;
  readonly parent: MarkupElement | undefined;
  readonly attributes: readonly MarkupAttribute[];
  /** Where its start tag ends. */
  readonly contentStart: number;
}

export interface MarkupAttribute {
  readonly name: string;
  readonly start: number;
  /** Without its quotes. */
  readonly value: TextRange | undefined;
  /** The value, with `COMPUTED` for each piece of the template's code. */
  readonly text: string;
}

/**
 * A template's receiver has its data, and these beside it. Each starts the names of one kind, so that the filter `date`
 * is no variable `date`.
 */
export const Sigil = {
  /** A filter, a pipe, or a function in a syntax whose data is written otherwise. */
  Filter: "|",
  /** A statement, such as `{% url "home" %}`. */
  Tag: "%",
  /** A component or directive, by its selector. */
  Selector: "<",
} as const;

/** The ids of the languages that are markup with code in it. */
export const TEMPLATE_LANGUAGES: readonly string[] =
  "angular blade ejs erb gotemplate haml handlebars heex html jinja jsp slim thymeleaf".split(" ");
