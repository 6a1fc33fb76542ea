// The names that Rails gives to routes, from which it makes helpers such as `edit_admin_story_path`.

import { singular } from "../../../text/nouns.ts";

export interface HelperNames {
  /** What the names of nested routes start with. */
  readonly prefix: string;
  /** The same outside all resources, for a shallow one. */
  readonly base: string;
  /** Of the resource whose block this is. */
  readonly resource?: { readonly collection: string; readonly member: string; readonly new: string };
  readonly on?: string;
}

export const TOP_NAMES: HelperNames = { prefix: "", base: "" };

export function namesBelow(names: HelperNames, as: string | undefined): HelperNames {
  return { ...names, prefix: joined(names.prefix, as), base: names.resource ? names.base : joined(names.base, as) };
}

export function resourceNames(
  { prefix, base }: HelperNames,
  name: string,
  { isPlural, isShallow }: { readonly isPlural: boolean; readonly isShallow: boolean },
): HelperNames {
  const one = isPlural ? singular(name) : name;
  const member = joined(isShallow && isPlural ? base : prefix, one);
  const collection = joined(prefix, isPlural && one === name ? `${name}_index` : name);
  return { prefix: member, base, resource: { collection, member, new: joined("new", prefix, one) } };
}

export function actionHelper({ resource }: HelperNames, action: string): string | undefined {
  if (!resource) return undefined;
  if (action === "index" || action === "create") return resource.collection;
  return action === "new" ? resource.new : joined(action === "edit" ? action : "", resource.member);
}

/** By its `as`, or by a path that has no parameter. */
export function verbHelper({ prefix, resource, on }: HelperNames, written: string): string | undefined {
  if (!/^[\w/-]+$/.test(written)) return undefined;
  const own = joined(...written.split(/[/-]/));
  if (!own) return undefined;
  return resource && (on === "member" || on === "collection" || on === "new")
    ? joined(own, resource[on])
    : joined(prefix, own);
}

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("_");
}
