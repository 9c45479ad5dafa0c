/** Thrown for a value that its property does not take. Without a hint, the fault is already reported. */
export class InvalidValue extends Error {
  readonly hint?: string;

  constructor(hint?: string) {
    super(hint);
    this.hint = hint;
  }
}
