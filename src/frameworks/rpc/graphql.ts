// GraphQL: a root field of an operation leads to its resolver, and a resolver to its field in the schema.

import type { FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { Target } from "../../model/marks.ts";
import { decoratedWith, goReceiverOf, methodsOf, receive } from "../shared/channels.ts";
import { literalOf, recordOf } from "../shared/literals.ts";
import { childRanges } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { targetOf } from "../shared/targets.ts";
import { rootFieldsIn } from "./graphql-operations.ts";

export const graphqlResolvers: Framework = {
  id: "graphql",
  languages: [...SCRIPT_HOSTS, "graphql", "java", "kotlin", "go", "python", "ruby"],
  mayApply: (path, text) => /\.(?:graphqls?|gql)$/.test(path) || MAY_APPLY.test(text),
  read(file) {
    const text = file.text(file.symbols[0] as SymbolView);
    if (file.language === "graphql") {
      readSchema(file);
      sendOperations(file, text, 0);
      return;
    }
    for (const { 0: whole, 1: body = "", index } of text.matchAll(DOCUMENT))
      sendOperations(file, body, index + whole.length - body.length - 1);
    for (const { symbol, decorator } of decoratedWith(file, DECORATOR)) {
      const root = /Query|Mutation|Subscription/.exec(decorator.name)?.[0];
      if (!root || !symbol.function || (root === decorator.name && !/@Resolver\b/.test(text))) continue;
      const { positional, get } = decorator.args;
      const given = [
        get("name", "field", "value"),
        ...positional.flatMap((each) => [each, recordOf(file, each).get("name")]),
      ];
      resolves(file, root, given.map((each) => literalOf(file, each)).find(Boolean) ?? symbol.name, symbol);
    }
    if (SCRIPT_HOSTS.includes(file.language)) readResolverMaps(file, text);
    else for (const symbol of file.symbols) readRootType(file, symbol);
  },
};

const RESOLVERS = "graphql";
const SCHEMA = "graphql schema";
const MAY_APPLY =
  /g(?:raph)?ql[`(]|GraphQL \*\/|@Resolver|(?:Query|Mutation|Subscription)(?:: \{|Mapping|Type <)|@Dgs|(?:query|mutation)Resolver\)|graphene|strawberry/;
const DOCUMENT = /(?:\bg(?:raph)?ql\(?\s*|GraphQL \*\/\s*)`([^`]*)`/g;
const DECORATOR = /^(?:Dgs)?(?:Query|Mutation|Subscription)(?:Mapping)?$/;
const ROOT = /^(?:Query|Mutation|Subscription)$/;

/** Servers spell `userById` as `UserByID` or `user_by_id`. */
function fieldKey(root: string, field: string): { text: string } {
  return { text: `${root}.${field.replaceAll("_", "")}`.toLowerCase() };
}

function readSchema(file: FileView): void {
  for (const field of file.symbols) {
    const root = field.parent?.name ?? "";
    if (field.kind === "field" && ROOT.test(root))
      receive(file, "contract", SCHEMA, field, { key: fieldKey(root, field.name) });
  }
}

function sendOperations(file: FileView, document: string, offset: number): void {
  for (const { root, name, position } of rootFieldsIn(document)) {
    const keys = [fieldKey(root, name)];
    file.send({ kind: "rpc", channel: RESOLVERS, keys, isForOne: true }, offset + position);
    // In a file of its own, an operation's fields are references already.
    if (file.language !== "graphql")
      file.send({ kind: "contract", channel: SCHEMA, keys, isForOne: true }, offset + position);
  }
}

function resolves(file: FileView, root: string, field: string, handler: Target | SymbolView | undefined): void {
  const key = fieldKey(root, field);
  receive(file, "rpc", RESOLVERS, handler, { key });
  const symbol =
    handler && ("index" in handler ? handler : "symbol" in handler ? file.symbols[handler.symbol] : undefined);
  if (symbol)
    file.send({ kind: "contract", channel: SCHEMA, keys: [key], isForOne: true }, symbol.nameStart, symbol.index);
}

/** `{ Query: { user: () => …, users() { … } } }`. */
function readResolverMaps(file: FileView, text: string): void {
  for (const pair of /(?:Query|Mutation): \{/.test(text) ? file.nodesOf("pair") : []) {
    const [name, fields] = childRanges(pair);
    const root = name ? file.text(name) : "";
    if (!ROOT.test(root) || !fields || !file.is(fields, "record")) continue;
    for (const { key, value } of recordOf(file, fields).entries)
      resolves(file, root, key, targetOf(file, value, `${root}.${key}`));
    for (const method of childRanges(fields).flatMap((each) => file.functionAt(each)?.symbol ?? []))
      resolves(file, root, method.name, method);
  }
}

/** The methods of gqlgen's `queryResolver`, of graphql-ruby's `QueryType`, and of Graphene's or Strawberry's `Query`. */
function readRootType(file: FileView, symbol: SymbolView): void {
  const generated = /^(query|mutation|subscription)Resolver$/.exec(goReceiverOf(file, symbol) ?? "")?.[1];
  if (generated && /^[A-Z]/.test(symbol.name)) resolves(file, generated, symbol.name, symbol);
  const root = symbol.kind === "class" && /(Query|Mutation|Subscription)(?:Type)?$/.exec(symbol.name)?.[1];
  if (!root) return;
  const body = file.text(symbol);
  for (const method of methodsOf(file, symbol)) {
    const isField =
      method.name.startsWith("resolve_") ||
      body.includes(`field :${method.name},`) ||
      file.text({ start: method.start, end: method.nameStart }).includes("@strawberry.");
    if (isField) resolves(file, root, method.name.replace(/^resolve_/, ""), method);
  }
}
