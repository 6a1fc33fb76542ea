// Expands a resource into the routes of its actions.

import type { Action } from "../../model/marks.ts";

/** What a framework calls each action. One that it lacks is left out. */
export type ActionNames = Partial<Record<(typeof ACTIONS)[number][0], string>>;

export interface ResourceOptions {
  /** The segment that picks one item, as `:id`; empty for a singular resource. */
  readonly item: string;
  /** The segment of the form for a new item. */
  readonly form?: string;
  readonly only?: readonly string[];
  readonly except?: readonly string[];
}

const ACTIONS = [
  ["list", "GET", "collection"],
  ["form", "GET", "form"],
  ["create", "POST", "collection"],
  ["show", "GET", "item"],
  ["edit", "GET", "edit"],
  ["replace", "PUT", "item"],
  ["update", "PATCH", "item"],
  ["destroy", "DELETE", "item"],
] as const;

/** Each action's path is relative to the resource's, and empty or starting with a slash. */
export function actionsOf(names: ActionNames, { item, form = "new", only, except }: ResourceOptions): Action[] {
  const one = item && `/${item}`;
  const paths = { collection: "", form: `/${form}`, item: one, edit: `${one}/edit` };
  return ACTIONS.flatMap(([role, method, where]) => {
    const name = names[role];
    const isWanted = name !== undefined && (!only || only.includes(name)) && !except?.includes(name);
    return isWanted ? [{ name, method, path: paths[where] }] : [];
  });
}
