// tRPC and oRPC: `api.users.list.useQuery()` leads through the routers' names to the procedure's resolver.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { Target } from "../../model/marks.ts";
import { makerOf, receive } from "../shared/channels.ts";
import { givenValue, isRecord, recordOf } from "../shared/literals.ts";
import { unwrapped } from "../shared/nodes.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { targetOf } from "../shared/targets.ts";

export const trpc: Framework = {
  id: "trpc",
  languages: SCRIPT_HOSTS,
  mayApply: (_, text) =>
    /[tT]rpc|TRPC|orpc|[pP]rocedure|\w\.use(?:Suspense|Infinite)?(?:Query|Mutation)\(|\b(?:api|client)(?:\.\w+){2,}\.(?:query|mutate)\(/.test(
      text,
    ),
  read(file) {
    for (const symbol of [...file.symbols])
      if (symbol.parent?.index === 0 && symbol.value) readSymbol(file, symbol, symbol.value);
    for (const call of file.calls) readClient(file, call);
  },
};

const channel = "trpc";
const ROUTER = /^(?:router|create\w*Router)$/;
const RESOLVES = /^(?:query|mutation|subscription|handler)$/;
const CALLS =
  /^(?:use\w*(?:Query|Mutation|Subscription)|create\w*(?:Query|Mutation)|query|mutate|subscribe|(?:infiniteQuery|query|mutation|subscription)Options|(?:fetch|prefetch)(?:Infinite)?|ensureData)$/;
const CLIENT_NAME = /trpc|orpc|api|client|utils|caller|helpers/i;
const MAX_DEPTH = 8;

function readSymbol(file: FileView, symbol: SymbolView, value: TextRange): void {
  const record = recordOfRouter(file, value);
  if (record) readRouter(file, symbol, record, []);
  // A procedure in a constant of its own is the handler of whichever router names it.
  else if (resolverOf(file, value)) receive(file, "rpc", channel, symbol);
}

function readRouter(file: FileView, router: SymbolView, record: TextRange, path: readonly string[]): void {
  for (const { key, value } of path.length < MAX_DEPTH ? recordOf(file, record).entries : []) {
    const isInline = givenValue(file, value).start === unwrapped(file, value).start;
    const inner = isInline ? recordOfRouter(file, value) : undefined;
    if (inner) {
      readRouter(file, router, inner, [...path, key]);
      continue;
    }
    const text = [...path, key].join(".");
    const resolver = isInline ? resolverOf(file, value) : undefined;
    const handler: Target | undefined = resolver ? targetOf(file, resolver, text) : { of: file.expressionAt(value) };
    receive(file, "rpc", channel, handler, { key: { text }, under: { symbol: router.index } });
  }
}

/** The argument of `router({ … })`, or a plain record that holds procedures. */
function recordOfRouter(file: FileView, range: TextRange): TextRange | undefined {
  const call = file.callAt(unwrapped(file, range));
  if (call) return ROUTER.test(call.name) && call.args[0] && isRecord(file, call.args[0]) ? call.args[0] : undefined;
  return recordOf(file, range).entries.some(({ value }) => resolverOf(file, value)) ? range : undefined;
}

function resolverOf(file: FileView, range: TextRange): TextRange | undefined {
  const call = makerOf(file, range);
  const isProcedure =
    call?.receiver && RESOLVES.test(call.name) && /procedure|\.input\(|^os\b/i.test(file.text(call.receiver));
  return isProcedure ? call.args[0] : undefined;
}

function readClient(file: FileView, call: CallView): void {
  const names: string[] = [];
  let root = call.receiver;
  for (let member = root && file.memberAt(root); member?.object; member = file.memberAt(member.object)) {
    names.unshift(member.name);
    root = member.object;
  }
  if (!root) return;
  // The client may itself be a member, as in `this.trpc.users.list`.
  const start = CLIENT_NAME.test(file.text(root)) ? 0 : names.findIndex((name) => /trpc|^api$|client$/i.test(name)) + 1;
  if (start === 0 && !CLIENT_NAME.test(file.text(root))) return;
  // On the server, a caller's procedure is called directly.
  const isDirect = !CALLS.test(call.name);
  const path = [...names.slice(start), ...(isDirect ? [call.name] : [])];
  const text = path.pop();
  if (text === undefined || (isDirect && (path.length === 0 || !/^(?:api|caller|trpc)$/.test(file.text(root))))) return;
  file.send({ kind: "rpc", channel, keys: [{ text }], through: path, isForOne: true }, call.namePosition);
}
