/** Remembers results by key, and starts afresh once the keys' lengths add up to `budget`. */
export class Memo<Value> {
  readonly #values = new Map<string, Value>();
  readonly #budget: number;
  #spent = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  get(key: string, make: () => Value): Value {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    const value = make();
    if (this.#spent > this.#budget) {
      this.#values.clear();
      this.#spent = 0;
    }
    // A key may be a slice of a long text, which it would keep alive; a copy does not.
    this.#values.set(` ${key}`.slice(1), value);
    this.#spent += key.length + 16;
    return value;
  }
}
