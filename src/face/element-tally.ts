import { LIMITS } from '../diagnostics/limits.ts';
import type { Side } from './sides.ts';

/** Once a side's faces have used this share of the limit, its other faces are taken to be like them. */
const TELLING_SHARE = 0.04;

/** Counts the elements of all faces, and foresees their going over the limit, since reaching it takes long. */
export class ElementTally {
  readonly #bySide = new Map<Side, { faces: number; elements: number }>();
  #total = 0;
  #isOverLimit = false;

  get isOverLimit(): boolean {
    return this.#isOverLimit;
  }

  /** Counts one of the `facesWanted` faces of this side. */
  add(side: Side, elements: number, facesWanted: number): void {
    const { most } = LIMITS.gameElements;
    const seen = this.#bySide.get(side) ?? { faces: 0, elements: 0 };
    this.#bySide.set(side, seen);
    seen.faces += 1;
    seen.elements += elements;
    this.#total += elements;
    const isTelling = seen.elements >= most * TELLING_SHARE;
    const toCome = isTelling ? (facesWanted - seen.faces) * (seen.elements / seen.faces) : 0;
    this.#isOverLimit ||= this.#total + toCome > most;
  }
}
