// Reads the one JSON value that a command is given on stdin.

import { Failure } from "../model/errors.ts";
import { decodeText } from "../text/decode.ts";

export async function readJsonInput(maxBytes: number): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of Bun.stdin.stream()) {
    size += chunk.length;
    if (size > maxBytes) throw new Failure(`the input has more than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(decodeText(Buffer.concat(chunks)));
  } catch {
    throw new Failure("the input is not one JSON value");
  }
}
