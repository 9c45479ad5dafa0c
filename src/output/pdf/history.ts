import { hashOf } from '../../source/hash.ts';

/** What has been added to a PDF so far: each font, glyph and resource. Their order decides the names that pages use. */
export class History {
  #latest = '';
  readonly #states = new Set([this.#latest]);

  /** A hash of all the additions, in order. */
  get state(): string {
    return this.#latest;
  }

  add(addition: string): void {
    this.#latest = hashOf(this.#latest, addition);
    this.#states.add(this.#latest);
  }

  /** Nothing is ever renamed, so a page that was right in an earlier state is right still. */
  hasPassed(state: string): boolean {
    return this.#states.has(state);
  }
}
