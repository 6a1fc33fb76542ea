// The parameters that several operations declare alike.

export const QUERY = {
  type: "string",
  required: true,
  maxBytes: 32 * 1024,
  description: "A name, a question, an error or a report",
} as const;

export const QUESTION = { ...QUERY, description: "A question, name, path:line, error or report" } as const;

export const TERMS = {
  type: "string",
  takesList: true,
  maxBytes: 2048,
  description: "Names and words that you guess the code uses, separated by spaces or commas",
  hint: "5-10 guesses at identifiers and words in the code; wrong ones are harmless",
} as const;

export const PACKET_BUDGET = {
  type: "integer",
  min: 128,
  max: 8000,
  default: 600,
  defaultWith: ["terms", 2000],
  description: "The most tokens to answer in; with terms, the default is 2000",
} as const;

export const MAX_NODES = {
  type: "integer",
  min: 1,
  max: 96,
  default: 48,
  description: "The most symbols to draw",
} as const;

export const SYMBOL = {
  type: "string",
  required: true,
  maxBytes: 4096,
  description: "A name, Owner.name, route, path, path:line or anchor",
  hint: "Name, Owner.name or path:line",
} as const;

export const FILE = {
  type: "string",
  maxBytes: 4096,
  description: "The file or folder that holds the symbol, where its name is ambiguous",
} as const;

export const LIMIT = {
  type: "integer",
  min: 1,
  max: 1_000_000,
  default: 20,
  description: "The most entries in each list",
} as const;

export const DEPTH = {
  type: "integer",
  min: 1,
  max: 10,
  default: 2,
  description: "How many hops of dependents to list",
} as const;

/** Who is asking: one object for a tool, two flags for a command. */
export const SOURCE_PARAMETERS = {
  source: {
    type: "object",
    description: "The caller, as {harness, sessionId}",
    hint: "{harness,sessionId}; hooks set it",
  },
  sourceHarness: { type: "string", commandOnly: true, description: "The agent that is asking" },
  sessionId: { type: "string", commandOnly: true, description: "Its session; a tool takes both as `source`" },
} as const;
