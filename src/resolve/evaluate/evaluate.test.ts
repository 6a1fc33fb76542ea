// The evaluator on small projects, in memory. Under each `probe(expression)`, a line `//^ answer` says what it stands for.

import { describe, expect, test } from "bun:test";
import { parseFixture } from "../../../test/support/fixture.ts";
import { languageNamed, languageOf } from "../../languages/registry.ts";
import { Op } from "../../model/facts.ts";
import { parseFile } from "../../parse/parse.ts";
import { ResolveContext } from "../context.ts";
import { offersOf } from "../incremental/keys.ts";
import { Repository } from "../repository.ts";
import { type Declaration, parentOf } from "../unit.ts";
import type { Value } from "../values.ts";
import { evaluate } from "./evaluate.ts";

const MARK = /^ *\/\/\^ (.+)$/gm;

async function check(text: string): Promise<void> {
  const files = parseFixture(text);
  const repository = await repositoryOf(files);
  const expected = [...files].flatMap(([path, source]) =>
    source
      .split("\n")
      .flatMap((line, above) => [...line.matchAll(MARK)].map(([, answer]) => `${path}:${above} ${answer}`)),
  );
  expect(expected).not.toBeEmpty();
  expect([...files.keys()].flatMap((path) => probesIn(repository, path))).toEqual(expected);
}

async function repositoryOf(files: Map<string, string>): Promise<Repository> {
  const facts = new Map();
  const preludes = new Map();
  const offers = new Map<number, string[]>();
  for (const path of [...files.keys()].sort()) {
    const language = languageOf(path);
    const { lookup } = language;
    const parse = async (name, source, as) => (await parseFile(name, source, as, languageNamed)).facts;
    facts.set(path, await parse(path, files.get(path).replace(MARK, ""), language));
    for (const key of offersOf(facts.get(path), lookup)) offers.getOrInsert(key, []).push(path);
    if (lookup.prelude && !preludes.has(lookup))
      preludes.set(lookup, await parse("", lookup.prelude, languageNamed(lookup.preludeLanguage ?? "") ?? language));
  }
  return new Repository({
    paths: new Set(files.keys()),
    factsOf: (path) => facts.get(path),
    preludeOf: (rules) => preludes.get(rules),
    rulesOf: (id) => languageNamed(id)?.lookup,
    offering: (key) => offers.get(key) ?? [],
    textOf: (path) => files.get(path),
  });
}

function probesIn(repository: Repository, path: string): string[] {
  const unit = repository.unit(path);
  const context = new ResolveContext(repository);
  const answers = [...unit.references].flatMap(([, id, , line]) => {
    const call = unit.expression(id);
    if (call.op !== Op.Call || unit.expression(call.callee).name !== "probe") return [];
    return { line, text: describeValue(context.attempt(() => evaluate(context, unit, call.args[0]))) };
  });
  context.end();
  return answers.sort((a, b) => a.line - b.line).map(({ line, text }) => `${path}:${line} ${text}`);
}

/** A name is `path#Type.member`, with `?` if it is in doubt, and an instance is `a path#Type<Argument>`. */
function describeValue(value: Value): string {
  const list = (values: readonly Value[], separator: string) => values.map(describeValue).join(separator);
  switch (value.kind) {
    case "named":
      return value.candidates.map((each) => nameOf(each.declaration)).join(" or ") + (value.isDoubtful ? "?" : "");
    case "typed":
      return `${value.isType ? "type" : "a"} ${nameOf(value.declaration)}${value.args.length > 0 ? `<${list(value.args, ", ")}>` : ""}`;
    case "either":
      return list(value.items, " | ");
    default:
      return value.kind;
  }
}

function nameOf(declaration: Declaration): string {
  const { unit, name, ownerName } = declaration;
  const parent = parentOf(declaration);
  const owner = ownerName ?? (parent?.index > 0 ? parent.name : undefined);
  return (unit.isPrelude ? "" : `${unit.path}#`) + (owner ? `${owner}.${name}` : name);
}

describe("names", () => {
  test("an import decides between namesakes, through re-exports", () =>
    check(`
      //- /main.ts
      import { save, load } from "./store";
      import { parse } from "a-library";
      probe(save);
      //^ sql.ts#save
      probe(load);
      //^ disk.ts#read
      probe(parse);
      //^ foreign
      //- /store.ts
      export * from "./sql";
      export { read as load } from "./disk";
      //- /sql.ts
      export function save() {}
      //- /disk.ts
      export function read() {}
      export function save() {}
      export function parse() {}
    `));

  test("a parameter hides a function, and what is not exported is not imported", () =>
    check(`
      //- /main.ts
      import * as other from "./other";
      function save() {}
      function run(save) {
        probe(save);
        //^ unknown
      }
      probe(other.hidden);
      //^ unknown
      probe(other.shown);
      //^ other.ts#shown
      //- /other.ts
      function hidden() {}
      export function shown() {}
    `));

  test("a package's own type wins over a namesake elsewhere, and an import over both", () =>
    check(`
      //- /shop/Main.java
      package shop;
      import billing.Invoice;
      class Main { void run() {
        probe(new Cart());
        //^ a shop/Types.java#Cart
        probe(new Invoice());
        //^ a billing/Types.java#Invoice
      } }
      //- /shop/Types.java
      package shop;
      class Cart {}
      class Invoice {}
      //- /billing/Types.java
      package billing;
      public class Cart {}
      public class Invoice {}
    `));
});

describe("members", () => {
  test("the receiver's type decides: its own member, else a supertype's", () =>
    check(`
      //- /main.ts
      class Base { save() {} load() {} }
      class Store extends Base { load() {} }
      class Decoy { save() {} load() {} }
      function run(store: Store, other, both: Store | Decoy) {
        probe(store.load);
        //^ main.ts#Store.load
        probe(store.save);
        //^ main.ts#Base.save
        probe(other.save);
        //^ unknown
        probe(both.load);
        //^ main.ts#Store.load or main.ts#Decoy.load?
      }
    `));

  test("a generic method of either of two types yields what each holds", () =>
    check(`
      //- /main.ts
      class Box<T> { get(): T { throw 0; } }
      class Draft { save() {} }
      class Story { save() {} }
      function run(box: Box<Draft> | Box<Story>) {
        probe(box.get().save);
        //^ main.ts#Draft.save or main.ts#Story.save?
      }
    `));

  test("a method declared outside its type belongs to that type, and not to its namesake", () =>
    check(`
      //- /shop/main.go
      package shop
      type Cart struct{}
      func run(cart *Cart) {
        probe(cart.Total)
        //^ shop/total.go#Cart.Total
      }
      //- /shop/total.go
      package shop
      func (c *Cart) Total() int { return 0 }
      //- /other/cart.go
      package other
      type Cart struct{}
      func (c *Cart) Total() int { return 0 }
    `));

  test("an extension counts only where it is imported", () =>
    check(`
      //- /Main.kt
      package shop
      import one.owner
      class Cart
      class Buyer
      class Seller
      fun run(cart: Cart) {
        probe(cart.owner())
        //^ a Main.kt#Buyer
      }
      //- /One.kt
      package one
      import shop.*
      fun Cart.owner(): Buyer = TODO()
      //- /Two.kt
      package two
      import shop.*
      fun Cart.owner(): Seller = TODO()
    `));
});

describe("calls", () => {
  test("type arguments come from the receiver, the arguments and the constructor", () =>
    check(`
      //- /main.ts
      class Order {}
      class Decoy {}
      class Box<T> { constructor(item: T) {} get(): T {} }
      function second<A, B>(a: A, b: B): B {}
      function run(box: Box<Order>, decoys: Box<Decoy>) {
        probe(box.get());
        //^ a main.ts#Order
        probe(second(new Decoy(), new Order()));
        //^ a main.ts#Order
        probe(new Box(new Order()));
        //^ a main.ts#Box<a main.ts#Order>
      }
    `));

  test("a lambda's parameter has the type that the callee expects", () =>
    check(`
      //- /main.ts
      class Order {}
      class Decoy {}
      function run(orders: Order[], order: Decoy) {
        orders.forEach((order) => {
          probe(order);
          //^ a main.ts#Order
        });
      }
    `));

  test("the number and the types of the arguments choose an overload", () =>
    check(`
      //- /Main.java
      class Order {}
      class Refund {}
      class Main {
        Order find(Order like) {}
        Refund find(Refund like) {}
        Main find(Order from, Order to) {}
        void run(Order order, Refund refund) {
          probe(find(refund));
          //^ a Main.java#Refund
          probe(find(order));
          //^ a Main.java#Order
          probe(find(order, order));
          //^ a Main.java#Main
        }
      }
    `));

  test("a function that returns its own result is unknown", () =>
    check(`
      //- /main.py
      class Order: pass
      def again(): return again()
      def make(): return Order()
      probe(again())
      //^ unknown
      probe(make())
      //^ a main.py#Order
    `));
});
