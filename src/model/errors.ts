// Failures that users can act on. Their message is printed as one line, without a stack trace.

/** The request cannot be carried out (exit code 1). */
export class Failure extends Error {}

/** The request is malformed (exit code 2). */
export class UsageError extends Failure {}
