// Reads the one JSON value that a command is given on stdin.

import { Failure } from "../model/errors.ts";
import { decodeText } from "../text/decode.ts";

export async function readJsonInput(maxBytes: number): Promise<unknown> {
  const bytes = await Bun.stdin.slice(0, maxBytes + 1).bytes();
  if (bytes.length > maxBytes) throw new Failure(`the input has more than ${maxBytes} bytes`);
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    throw new Failure("the input is not one JSON value");
  }
}
