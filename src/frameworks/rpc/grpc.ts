// gRPC from the `.proto` alone: a stub's call leads to the server's method, and both to the service's definition.
// Generated code is seldom checked in, so stubs and servers are known by the names that the generators give.

import type { Key } from "../../model/channels.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { goReceiverOf, makerOf, methodsOf, receive } from "../shared/channels.ts";
import { recordOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { targetOf } from "../shared/targets.ts";
import { perFile } from "../shared/view.ts";

export const grpc: Framework = {
  id: "grpc",
  languages: [...SCRIPT_LANGUAGES, "protobuf", "go", "python", "java", "kotlin", "csharp", "ruby", "rust"],
  mayApply: (path, text) =>
    path.endsWith(".proto")
      ? text.includes("rpc")
      : MAY_APPLY.test(text) && !GENERATED.some((ending) => path.endsWith(ending)),
  read(file) {
    if (file.language === "protobuf") {
      for (const method of file.symbols.filter(({ parent }) => parent?.kind === "service"))
        receive(file, "rpc", DEFINITIONS, method, keysOf(method.parent?.name ?? "", method.name));
      return;
    }
    if (file.language === "go") readGoServers(file);
    else for (const type of file.symbols) readServerClass(file, type);
    for (const call of file.calls) {
      if (call.name === "addService") readServiceTable(file, call);
      else readStubCall(file, call);
    }
  },
};

const SERVERS = "grpc";
const DEFINITIONS = "grpc definition";
const MAY_APPLY = /[gG]rpc|tonic::|pb\.(?:New\w+Client|Unimplemented|\w+Request\b)/;
const GENERATED = [
  ".pb.go",
  ".pb.gw.go",
  "_pb2_grpc.py",
  "Grpc.cs",
  "Grpc.java",
  "GrpcKt.kt",
  "_pb.js",
  "_pb.ts",
  "_pb.d.ts",
  "_pb.rb",
];
const SERVER_BASE =
  /(?:^|\.)(\w+)Servicer$|(?:^|\.)(\w+?)(?:Coroutine)?ImplBase(?:\(\))?$|(?:^|\.)(\w+)\.\3Base$|(\w+)::Service$/;
/** In a type, or in the call that makes a stub. */
const STUB = [
  /(\w+)Grpc(?:Kt)?\.new\w*Stub$/,
  /(\w+)::Stub(?:\.new)?$/,
  /\b(?:New)?([A-Z]\w*?)(?:Blocking|Future|Coroutine)?(?:Client|Stub)(?:::connect|::new|<\w+>|\?)?$/,
];

const symbolsByName = perFile(({ symbols }) => Map.groupBy(symbols, ({ name }) => name));

/** Generators spell `GetCart` as `getCart`, `get_cart` or `GetCartAsync`. */
function keysOf(service: string, method: string): { key: Key; under: Key } {
  return { key: methodKey(method), under: { text: `${service}Client` } };
}

function methodKey(method: string): Key {
  return {
    text: method
      .replace(/Async$/, "")
      .replaceAll("_", "")
      .toLowerCase(),
  };
}

function serve(file: FileView, service: string, method: SymbolView): void {
  serveWith(file, service, method.name, { symbol: method.index }, method.nameStart);
}

function serveWith(file: FileView, service: string, name: string, handler: Target, position: number): void {
  const { key, under } = keysOf(service, name);
  receive(file, "rpc", SERVERS, handler, { key, under });
  const sending = { channel: DEFINITIONS, keys: [key], under };
  if ("symbol" in handler) file.send({ kind: "fulfilment", ...sending }, position, handler.symbol);
  else file.send({ kind: "contract", ...sending }, position);
}

function readServerClass(file: FileView, type: SymbolView): void {
  for (const supertype of type.supertypes) {
    const written = file.text(supertype);
    const isTonic =
      file.language === "rust" && file.text({ start: type.start, end: type.nodeStart }).includes("async_trait");
    const service = isTonic ? /\w+$/.exec(written)?.[0] : SERVER_BASE.exec(written)?.slice(1).find(Boolean);
    if (!service) continue;
    for (const method of methodsOf(file, type, /^[^_]/)) {
      const head = file.text({ start: method.start, end: method.nameStart });
      if (method.kind === "method" && !/\b(?:private|static)\b/.test(head)) serve(file, service, method);
    }
  }
}

/** A server embeds `UnimplementedDepotServer`, or is passed to `RegisterDepotServer`. */
function readGoServers(file: FileView): void {
  const services = new Map<string, string>();
  for (const type of file.symbols.filter(({ kind }) => kind === "struct")) {
    const service = /\bUn(?:implemented|safe)(\w+)Server\b/.exec(file.text(type))?.[1];
    if (service) services.set(type.name, service);
  }
  for (const { name, args } of file.calls) {
    const service = /^Register(\w+)Server$/.exec(name)?.[1];
    const type = service && makerOf(file, args[1]);
    if (service && type)
      services.set(type.name === "new" && type.args[0] ? file.text(type.args[0]) : type.name, service);
  }
  for (const method of services.size > 0 ? file.symbols : []) {
    const service = /^[A-Z]/.test(method.name) && services.get(goReceiverOf(file, method) ?? "");
    if (service) serve(file, service, method);
  }
}

/** `server.addService(shop.Depot.service, { weigh })`. */
function readServiceTable(file: FileView, { args: [definition, table] }: CallView): void {
  const service = definition && /(\w+)\.service$|(\w+)Service$/.exec(file.text(definition))?.slice(1).find(Boolean);
  for (const { key, value } of service ? recordOf(file, table).entries : []) {
    const handler = targetOf(file, value, key);
    if (service && handler) serveWith(file, service, key, handler, value.start);
  }
}

function readStubCall(file: FileView, call: CallView): void {
  const { name, receiver, args, namePosition } = call;
  if (!receiver || args.length === 0) return;
  const service = serviceOfStub(file, receiver);
  if (!service && !/(?:client|svc|service)(?:\(\))?$/i.test(file.text(receiver))) return;
  const under = service ? keysOf(service, name).under : { typeName: file.expressionAt(receiver) };
  // A wrapper of the project's may have the very name that a stub would have.
  const sending = { keys: [methodKey(name)], under, unlessOwn: { callee: file.calleeOf(call), except: GENERATED } };
  file.send({ kind: "rpc", channel: SERVERS, ...sending, isForOne: true }, namePosition);
  file.send({ kind: "contract", channel: DEFINITIONS, ...sending }, namePosition);
}

/** By the stub's declared type, or by the call that made it. */
function serviceOfStub(file: FileView, range: TextRange): string | undefined {
  const value = unwrapped(file, range);
  const origin = file.originOf(value);
  const name = file.memberAt(value)?.name ?? file.text(value);
  const holder = origin?.kind === "symbol" ? origin.symbol : (origin ?? symbolsByName(file).get(name)?.[0]);
  const made = makerOf(file, holder && "value" in holder ? (holder.value ?? value) : value);
  const type = holder?.type && (file.importOf(holder.type).at(-1) ?? file.text(holder.type));
  const written = [type, made && file.text(made.callee)].flatMap((each) => each ?? []);
  const service = written.flatMap((text) => STUB.map((form) => form.exec(text)?.[1])).find(Boolean);
  // A definition that is loaded at run time is its own constructor: `new shop.Depot(address, credentials)`.
  const isLoaded = made?.isNew && made.args.some((each) => /credentials/i.test(file.text(each)));
  return service ?? (isLoaded ? made.name : undefined);
}
