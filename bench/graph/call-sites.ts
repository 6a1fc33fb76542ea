// One line of a reference file: a call, and where a compiler says that it leads.

export interface CallSite {
  readonly path: string;
  /** From the call's first line to its callee's name. */
  readonly from: number;
  readonly line: number;
  readonly name: string;
  /** Empty when the callee is outside the repository. */
  readonly targets: readonly (readonly [path: string, line: number])[];
  /** Another overload takes as many arguments, so the site counts for precision only. */
  readonly overloaded?: boolean;
  /** The callee's name is not written, as with an operator or a conversion. Such sites are scored apart. */
  readonly implicit?: boolean;
}
