// The numbers that shape the ranking.

/**
 * A symbol's score is the sum of its signals times these weights, and its odds of being an answer are e to that score.
 * `bench/recall/fit.ts` fits all but those marked "set". Signals run from 0 to about 1; a text score is a share of the
 * best symbol's. A negative weight on a match takes back some of what other signals have counted twice.
 */
export const WEIGHTS = {
  /** BM25 over the symbol's name, owner, comment and body. */
  text: 0.63,
  /** The same, for the words of the query's first line. */
  title: 2.17,
  /** The same, less for words that fill the symbol's whole file. */
  distinctive: 1.64,
  /** Query words in the body. */
  body: 0.72,
  /** Query words in the name. */
  name: -1.03,
  /** The share of the name's words that the query holds. */
  nameExplained: 0.64,
  /** BM25 of the whole file. */
  file: 3.15,
  /** Query words in the path. */
  path: 1.42,
  /** Set. A quoted phrase or an error message stands in the source. */
  quote: 3,

  /** Set. The query names the symbol; less as more symbols share the name. */
  named: 1,
  /** The query names its owner. */
  ownerNamed: 0.8,
  /** Set. A stack frame or a `path:line` is in it; less for outer frames. */
  cited: 2,
  /** The query cites its file. */
  citedFile: 1.86,
  /** Set. The query is a bare stack trace, and this is its innermost frame; less for the others. */
  fault: 5,
  /** Set. The query asks where something is configured, and this is a key: its text score again. */
  setting: 4,
  /** Set. The query is little more than its name or its place. */
  exact: 10,

  /** A function's length in terms, on a log scale. */
  size: 2.61,
  /** The same in lines. */
  lines: 0.66,
  /** A function of one or two lines, or with no body. */
  tiny: -0.73,
  /** Over 400 lines: too much to read as one anchor. */
  huge: -0.8,
  /** A constructor, which mentions everything and decides little. */
  constructs: -1.78,
  /** Set. A type. These four stand in for `size`, which only functions have. */
  type: 0.7,
  /** Set. A constant, a variable or a setting. */
  value: 2,
  /** Set. A field, a property or a variant. */
  member: 0.5,
  /** Set. A file or a module, for its top-level code. */
  module: -0.5,
  /** Set. A file that is largely top-level code, which has a size as a function does. */
  script: 2,
  /** Set. A test. The sign turns when the query asks for tests. */
  test: -4,
  /** Set. An example, a document, or generated or vendored code. */
  aside: -3,

  /** A few calls away from the best matches, hubs damped. */
  near: 2.21,
  /** At the end of a run of calls from good matches. */
  calledByBest: 0.98,
  /** Used from many places, as helpers are, on a log scale. */
  popular: -1.23,
  /** Its text score against the best in its file. */
  bestInFile: 0.52,
  /** A better candidate has the same name. */
  namesake: -0.4,
  /** Other good matches share its file. */
  crowded: -0.65,
  /** In a flow, the text counts for less. */
  flowText: -2.49,
  /** In a flow, a name that the query explains counts for more. */
  flowName: 0.65,
  /** In a flow, at the start of a run of calls to good matches. */
  flowLeadsToBest: 4.59,
  /** In a flow, on a run of calls between good matches. */
  flowBetween: 1.26,
};

export type Signal = keyof typeof WEIGHTS;
export type Signals = Record<Signal, number>;

/** How the signals are computed. Recall changes little near these values. */
export const TUNING = {
  /** What a word counts for in each field, against one in the body. The summary is a comment's first sentence. */
  inName: 4,
  inOwner: 1.5,
  inPath: 1,
  inSummary: 2,
  inComment: 0.75,
  /** BM25's k1, and its b for symbols and for files. */
  saturation: 2.5,
  dilution: 0.5,
  fileDilution: 0.75,
  /** What a second way of saying one concept adds. */
  secondVariant: 0.5,

  /** What a query's word counts for, against one in its first line: on a later line, and in pasted code. */
  bodyLine: 0.4,
  codeLine: 0.3,
  /** The gain from repeating a word, on a log scale. */
  repetition: 0.4,
  /** A word that frames a question. */
  questionWord: 0.3,
  /** A part of an identifier. */
  identifierPart: 0.7,
  /** Two neighbouring words taken as one identifier. */
  joinedWords: 0.5,
  /** The share of a match that each kind of variant earns: `wrote`, `writer`, `wr`, `save`. */
  wordForm: 0.9,
  derivedWord: 0.6,
  abbreviation: 0.8,
  synonym: 0.4,

  /** How many symbols reach each step: rows loaded, kept for the graph, neighbours added, source read. */
  loaded: 400,
  kept: 100,
  seeds: 20,
  read: 30,
  /** How often the graph step runs, each time on the order that the last one gave. */
  rounds: 2,
  /** Above 1, the graph step trusts the best match less than its odds say. */
  temperature: 1.5,
  /** What is left of a good match after each further call. */
  runDecay: 0.7,
  /** Added to the score in a file that was edited lately: enough to settle a near tie, and no more. */
  editedLift: 0.5,
};
