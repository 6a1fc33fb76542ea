// Checks data against a schema, with a message of one line.

import { en } from "zod/locales";
import type * as z from "zod/mini";
import { Failure } from "../model/errors.ts";

const MESSAGES = { error: en().localeError };

export function checked<Data>(schema: z.ZodMiniType<Data>, value: unknown, place: string): Data {
  const result = schema.safeParse(value, MESSAGES);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Failure([place, issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
}
