// Remembers what each context window has been sent, as salted digests. Forgetting only ever means sending again.

import type { Source } from "../model/ledger.ts";
import type { State } from "../store/state.ts";
import { digestOf } from "./privacy.ts";

/** Notes `items` as sent, and returns those that had been already. Needs a write transaction. */
export function exchangeReceipts(
  state: State,
  source: Source,
  items: readonly string[],
  { isReset }: { readonly isReset: boolean },
): Set<string> {
  const list = new ReceiptList(state, source, "evidence");
  const held = new Set(isReset ? [] : list.read(Date.now() - IDLE_MS));
  const digests = items.map((item) => list.digest(item));
  list.write([...new Set([...digests, ...held])].slice(0, MAX_RECEIPTS));
  return new Set(items.filter((_, at) => held.has(digests[at] as string)));
}

/** Whether `text` differs from the projection that this window was shown last. It then counts as shown. */
export function isNews(state: State, source: Source, text: string): boolean {
  const list = new ReceiptList(state, source, "projection");
  const isSame = list.read()[0] === list.digest(text);
  if (!isSame) list.write([list.digest(text)]);
  return !isSame;
}

/** A name for the window that lasts until `forget`, so that receipts kept in other projects lapse with it. */
export function windowOf(state: State, source: Source): string {
  const list = new ReceiptList(state, source, "window");
  const name = list.read()[0] ?? list.digest(crypto.randomUUID());
  list.write([name]);
  return name;
}

/** Takes every window of the session, since a host may not say which one it compacts. */
export function forget(state: State, { harness, sessionId }: Source): void {
  state.removeReceipts(digestOf(state.salt(), harness, sessionId));
}

const MAX_SCOPES = 256;
/** A line of source is one, and a packet has up to two hundred. */
const MAX_RECEIPTS = 4096;
/** Hosts drop old tool results from an idle conversation without telling. */
const IDLE_MS = 30 * 60_000;

class ReceiptList {
  private readonly session: string;
  private readonly scope: string;

  constructor(
    private readonly state: State,
    { harness, sessionId, scope = "" }: Source,
    purpose: string,
  ) {
    this.session = digestOf(state.salt(), harness, sessionId);
    this.scope = digestOf(this.session, purpose, scope);
  }

  digest(item: string): string {
    return digestOf(this.scope, item).slice(0, 14);
  }

  read(usedSince = 0): string[] {
    return this.state.receipts(this.session, this.scope, usedSince);
  }

  write(digests: readonly string[]): void {
    this.state.putReceipts(this.session, this.scope, digests, MAX_SCOPES);
  }
}
