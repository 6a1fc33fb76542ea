// YAML, in block or flow style. The document is never written back whole, as that would lay it out anew.

import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Node,
  type Pair,
  parseDocument,
  stringify,
  type YAMLMap,
} from "yaml";
import { Failure } from "../../model/errors.ts";
import { type Format, type KeyPath, wrapAt } from "./format.ts";
import {
  addMember,
  appendLines,
  type Brackets,
  indentAt,
  lineEnd,
  lineEnding,
  type Range,
  removeLines,
  removeMember,
  splice,
} from "./splice.ts";

export const yamlFormat: Format = {
  parse(text) {
    const document = parseDocument(text);
    const [first] = document.errors;
    if (first === undefined) return document.toJS() ?? undefined;
    throw new Failure(`is not valid YAML (${first.message.replace(/:?\n[\s\S]*/, "")})`);
  },

  set(text, path, value) {
    const { root, trail } = follow(text, path);
    const pair = trail.at(-1)?.pair;
    const [held, rest] = [pair ? pair.value : root, path.slice(trail.length)];
    const added = wrapAt(rest, value);
    const isBlank =
      isScalar(held) ||
      (isMap(held) && held.items.length === 0 && trail.at(-1)?.map.flow !== true && pair !== undefined);
    if (isMap(held) && held.flow && !isBlank) return addMember(text, bracketsOf(held), flow(added).slice(1, -1));
    if (pair === undefined) return appendLines(text, block(added));
    const [keyStart, keyEnd] = rangeOf(pair.key);
    if (rest.length === 0 || trail.at(-1)?.map.flow) {
      const start = isCollection(held) && !held.flow ? text.indexOf(":", keyEnd) + 1 : rangeOf(held)[0];
      return splice(text, [start, rangeOf(held)[1]], (text[start - 1] === ":" ? " " : "") + flow(added));
    }
    // The new key goes first, where it cannot come between a comment and what that describes.
    const indent = isBlank ? `${indentAt(text, keyStart)}  ` : indentAt(text, rangeOf(held)[0]);
    const at = lineEnd(text, keyEnd);
    const result = splice(text, [at, at], `\n${block(added)}`.replaceAll("\n", lineEnding(text) + indent));
    const [start, end] = rangeOf(held);
    // `null` and `{}` make way for the block.
    return isBlank && start < end ? splice(result, [text.slice(0, start).trimEnd().length, end]) : result;
  },

  remove(text, path) {
    const { trail } = follow(text, path);
    const step = trail[path.length - 1];
    if (step === undefined) return text;
    const { map, pair } = step;
    if (trail.at(-2)?.map.flow && map.items.length === 1) return yamlFormat.remove(text, path.slice(0, -1));
    if (map.flow) return removeMember(text, bracketsOf(map), map.items.indexOf(pair));
    const rest = removeLines(text, rangeOf(pair));
    const parent = trail.at(-2)?.pair;
    if (parent === undefined || map.items.length > 1) return rest;
    const keepsComment = /^:[ \t]*#|^:\s*\n[ \t]+#/.test(rest.slice(rangeOf(parent.key)[1]));
    return keepsComment ? rest : yamlFormat.remove(rest, path.slice(0, -1));
  },
};

/** The pairs on `path`, as far as they exist. */
function follow(text: string, path: KeyPath): { root: Node | null; trail: { map: YAMLMap; pair: Pair }[] } {
  const root = parseDocument(text).contents;
  const trail: { map: YAMLMap; pair: Pair }[] = [];
  for (const name of path) {
    const map = trail.length === 0 ? root : trail.at(-1)?.pair.value;
    if (!isMap(map)) break;
    const pair = map.items.find(({ key }) => isScalar(key) && key.value === name);
    if (pair === undefined) break;
    trail.push({ map, pair });
  }
  return { root, trail };
}

/** Ends with the last value, where the library's range goes on over comments and line breaks. */
function rangeOf(node: unknown): Range {
  if (isPair(node)) return [rangeOf(node.key)[0], rangeOf(node.value ?? node.key)[1]];
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  if (isCollection(node) && !node.flow) return [start, rangeOf(node.items.at(-1))[1]];
  return [start, isScalar(node) && node.type?.startsWith("BLOCK") ? end - 1 : end];
}

function bracketsOf(map: YAMLMap): Brackets {
  return { range: rangeOf(map), members: map.items.map(rangeOf) };
}

function block(value: unknown): string {
  return stringify(value, { lineWidth: 0, version: "1.1" }).trimEnd();
}

function flow(value: unknown): string {
  return JSON.stringify(value);
}
