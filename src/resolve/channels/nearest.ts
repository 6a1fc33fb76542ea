// Chooses among the declarations of one key, since each application of a repository may have its own.

import type { DeliveryKind, ReceiveMark } from "../../model/channels.ts";
import { folderOf } from "../../text/paths.ts";
import type { Handlers } from "../evaluate/marked.ts";
import type { Unit } from "../unit.ts";

/**
 * All whose home holds the sender. Without any, those that share the most folders with it, which are certain only
 * if they are in one file that has no home.
 */
export function nearestOf(from: Unit, kind: DeliveryKind, found: readonly Handlers[]): Handlers[] {
  const placed = found.flatMap((each) => {
    const unit = each.declarations[0]?.unit;
    return unit ? { each, unit, home: homeOf(unit, kind), shared: sharedFolders(from.path, unit.path) } : [];
  });
  const atHome = placed.filter(({ home }) => home !== undefined && from.path.startsWith(home));
  if (atHome.length > 0) return atHome.map(({ each }) => each);
  const most = placed.reduce((best, { shared }) => Math.max(best, shared), 0);
  const nearest = placed.filter(({ shared }) => shared === most);
  const isSure = nearest.every(({ unit, home }) => unit === nearest[0]?.unit && home === undefined);
  return nearest.map(({ each }) => (isSure ? each : { ...each, isCertain: false }));
}

function homeOf({ marks }: Unit, kind: DeliveryKind): string | undefined {
  return marks.find((mark): mark is ReceiveMark => mark.type === "receive" && mark.kind === kind)?.home;
}

function sharedFolders(one: string, other: string): number {
  const [names, others] = [folderOf(one).split("/"), folderOf(other).split("/")];
  const at = names.findIndex((name, index) => name !== others[index]);
  return at < 0 ? names.length : at;
}
