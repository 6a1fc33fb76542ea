// Everything that the ranker knows of a candidate, as a vector. A signal runs from 0 to about 1. Text scores are
// shares of the best candidate's.

export const SIGNALS = [
  // The words of the query and the terms.
  "text", // BM25 over the name, owner, comment and body
  "asked", // The same for the question alone
  "guessed", // The same for the terms alone
  "title", // The same for the query's first line
  "distinctive", // The same, less for words that fill the whole file
  "body",
  "name",
  "owner",
  "comment",
  "reworded", // The part of its text score that synonyms earn
  "rewordedName",
  "joined", // Two neighbouring words of the question stand as one identifier
  "covered", // The share of the question that it accounts for
  "rarest", // How rare its rarest match is
  "nameExplained", // The share of the name's words that the query holds
  "file", // BM25 of the whole file
  "fileCovered",
  "path",
  "fileNameExplained",

  // What the query points at.
  "named", // Less as more symbols share the name
  "namedInPassing", // A plain word of the question happens to be its name
  "ownerNamed",
  "exact", // The query is little more than its name or its place
  "cited", // A stack frame or a `path:line` is in it; less for outer frames
  "citedFile",
  "fault", // The query is a bare stack trace, and this is its innermost frame
  "setting", // The query asks where something is configured, and this is a key
  "quote", // Pieces of a quoted phrase stand in its source
  "literal", // A quoted text or an identifier stands in it, letter for letter
  "usesLabel", // It names the key or the constant that holds such a text

  // What the terms point at.
  "guessNamed",
  "guessNear", // Its name shares words with a term, as `computeLockout` does with `lockoutDuration`
  "guessOwner", // A term names its owner or its file
  "guessNearOwner",
  "guessWhole", // Terms of several words stand whole in it
  "guessWholeInFile",

  // Its shape.
  "size", // A function's length in terms, on a log scale
  "lines",
  "tiny", // A function of one or two lines, or with no body
  "huge", // Too much to read as one anchor
  "constructs",
  "nested", // A function inside another
  "route",
  "type",
  "value", // A constant, a variable or a setting
  "member", // A field, a property, a variant or a heading
  "module", // A file or a module, for its top-level code
  "script", // A file that is largely top-level code, such as a template
  "fileSize",
  "migration", // A step in a schema's history, which nobody edits
  "test", // Negative when the query asks for tests
  "aside", // An example, a document, or generated or vendored code

  // The other candidates, and the graph.
  "near", // A few calls away from the best matches, hubs damped
  "calledByBest", // At the end of a run of calls from good matches
  "leadsToBest", // At the start of such a run
  "between",
  "caller", // The best match among its direct callers
  "callee",
  "usedData", // The best match among the types, constants and keys that it uses
  "routed", // The best match among its routes
  "witnessed", // The best match among the tests and documents that name it
  "borrowed", // The share of the query that it lacks, and its neighbours have
  "usesLiteral", // It uses a symbol that holds the exact text
  "nearGuess", // It calls, or is called by, a symbol that a term names
  "handles", // A route, a queue or an event leads to it
  "crosses", // It sends a request, a job or an event
  "popular", // Used from many places, as helpers are
  "fanOut", // Uses many other symbols, as wiring does
  "lookalikes", // Other candidates beside it have its size and its matches, as copied code does
  "bestInFile",
  "crowded", // Other good matches share its file
  "folder", // Good matches share its folder
  "echo", // Its name is like that of a good match in another file, as a handler's is like its service's
  "echoOfFile", // The same for the name of its file
  "namesake", // A better candidate has the same name
  "holdsBetter", // It contains a better candidate
  "behind", // How far its first score is below the best
  "place", // Its place by that score, on a log scale

  // The same again in a flow, where they count differently.
  "flowText",
  "flowName",
  "flowLeadsToBest",
  "flowBetween",
  "flowCalledByBest",
  "flowCrosses",
  "flowEcho",
  "flowSize",
  "flowData",
  "requestData", // In a request for a change, a type or a value

  // The query, which is the same for all candidates, and so of use only to the trees.
  "isFlow",
  "isRequest", // It asks for a change: "Add …", "Let users …"
  "hasTerms",
  "queryLength",
] as const;

export type Signal = (typeof SIGNALS)[number];
export type Signals = Float32Array;

/** Where each signal stands in the vector. */
export const At = Object.fromEntries(SIGNALS.map((signal, at) => [signal, at])) as Readonly<Record<Signal, number>>;

export function namedSignals(signals: Signals): Record<Signal, number> {
  return Object.fromEntries(SIGNALS.map((signal, at) => [signal, signals[at]])) as Record<Signal, number>;
}
